"""A cache key changes with all that its work depends on."""

import pytest

from wearhouse.steps.fingerprint import code_digest


def test_a_folder_that_is_gone_cannot_pass_for_unchanged_code():
    assert code_digest("features") != code_digest("symbolic")
    with pytest.raises(FileNotFoundError, match="renamed"):
        code_digest("features", "renamed")
