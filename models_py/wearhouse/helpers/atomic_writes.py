"""Write a file so that it is either whole or as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wearhouse.errors import WearhouseError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A path to write to, which replaces `path` if the block ends without an error."""
    if not path.parent.is_dir():
        raise WearhouseError(f"{path} cannot be written: there is no folder {path.parent}.")
    draft = path.absolute().with_name(f".draft-{os.getpid()}{path.suffix}")
    try:
        draft.touch()
        yield draft
        draft.replace(path)
    except OSError as error:
        raise WearhouseError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        if draft.exists():
            draft.unlink()
