"""Take a workspace for one run at a time, once its format is known to be ours."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, FileLock, Timeout

from wearhouse.errors import BusyError, WearhouseError
from wearhouse.workspace import Workspace

FORMAT_VERSION = 4
"""A run adds the tables and columns that earlier ones lack: see `Store.create` and `start_run`."""
_PATIENCE_SECONDS = 600


def require_known_format(workspace: Workspace) -> None:
    path = workspace.private / "format"
    found = path.read_text(errors="replace").strip() if path.exists() else ""
    if found and not (found.isdecimal() and int(found) <= FORMAT_VERSION):
        raise WearhouseError(
            f"{workspace.root} has format version {found[:20]}, and this Wearhouse knows versions "
            f"up to {FORMAT_VERSION}. Upgrade Wearhouse; nothing was changed."
        )


def lock_of(workspace: Workspace) -> BaseFileLock:
    """One for the whole process, so that a run may take it again. It ends with the process."""
    path = (workspace.private / "lock").resolve()
    return FileLock(path, is_singleton=True, thread_local=False)


def take(workspace: Workspace) -> BaseFileLock:
    require_known_format(workspace)
    workspace.private.mkdir(exist_ok=True)
    lock = lock_of(workspace)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logging.getLogger("wearhouse").info("Waiting for another run to finish")
        try:
            lock.acquire(timeout=_PATIENCE_SECONDS)
        except Timeout:
            raise BusyError(
                f"Another run is still at work in {workspace.root}. Try again when it has finished."
            ) from None
    return lock


@contextmanager
def holding(workspace: Workspace) -> Iterator[None]:
    lock = take(workspace)
    try:
        yield
    finally:
        lock.release()


def record_format(workspace: Workspace) -> None:
    path = workspace.private / "format"
    if not path.exists() or path.read_text().strip() != str(FORMAT_VERSION):
        path.write_text(f"{FORMAT_VERSION}\n")
