"""A cache key changes with all that its work depends on."""

import pytest

from wearhouse.steps.cache_keys import code_digest
from wearhouse.workspace import PACKAGE


def test_a_folder_that_is_gone_cannot_pass_for_unchanged_code():
    assert code_digest(PACKAGE / "features") != code_digest(PACKAGE / "symbolic")
    with pytest.raises(FileNotFoundError, match="renamed"):
        code_digest(PACKAGE / "features", PACKAGE / "renamed")
