"""Write a file whole or not at all, even if the process is killed or the power fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from wearhouse.errors import WearhouseError


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which is flushed and renamed to `path` if the block succeeds.

    Each call has a draft of its own, so threads and processes may write to one folder at once.
    """
    if not path.parent.is_dir():
        raise WearhouseError(f"{path} cannot be written: there is no folder {path.parent}.")
    draft = path.absolute().with_name(f".draft-{uuid4().hex}{path.suffix}")
    try:
        draft.touch()
        yield draft
        flush_to_disk(draft)
        draft.replace(path)
    except OSError as error:
        raise WearhouseError(f"{path} cannot be written: {error.strerror or error}.") from None
    finally:
        if draft.exists():
            draft.unlink()


def flush_to_disk(path: Path) -> None:
    """Wait until the file's content is on the disk."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
