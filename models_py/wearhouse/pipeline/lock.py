"""Take a workspace for one run at a time, once it is known to be ours and whole."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext

from filelock import BaseFileLock, FileLock, Timeout

from wearhouse.errors import BusyError, WearhouseError
from wearhouse.pipeline.integrity import require_intact
from wearhouse.workspace import Workspace

FORMAT_VERSION = 4
"""A run adds the tables and columns that earlier ones lack: see `Store.create` and `start_run`."""
_PATIENCE_SECONDS = 600


def require_known_format(workspace: Workspace) -> None:
    """Refuse a workspace that a later release has written."""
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
    """Lock the workspace, waiting for any other run, and return the lock."""
    require_known_format(workspace)
    if not workspace.private.exists():
        # A folder made only to be refused would be in the way of the backup.
        require_intact_if_free(workspace)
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
    try:
        if lock.lock_counter == 1:
            require_intact(workspace)
    except BaseException:
        lock.release()
        raise
    return lock


@contextmanager
def holding_if_free(workspace: Workspace) -> Iterator[bool]:
    """Whether the warehouse may be opened. A run that starts meanwhile waits, and does not fail."""
    with ExitStack() as stack:
        try:
            stack.enter_context(lock_of(workspace).acquire(blocking=False))
            is_free = True
        except OSError:  # Held by a run, or not this account's to take.
            is_free = False
        yield is_free


def require_intact_if_free(workspace: Workspace) -> None:
    """For callers that must not wait. A run that holds the workspace has checked it itself."""
    with holding_if_free(workspace) if workspace.warehouse.exists() else nullcontext(True) as free:
        if free:
            require_intact(workspace)


@contextmanager
def holding(workspace: Workspace) -> Iterator[None]:
    """Hold the workspace's lock for the length of the block."""
    lock = take(workspace)
    try:
        yield
    finally:
        lock.release()


def record_format(workspace: Workspace) -> None:
    """Mark the workspace with this release's format version."""
    path = workspace.private / "format"
    if not path.exists() or path.read_text().strip() != str(FORMAT_VERSION):
        path.write_text(f"{FORMAT_VERSION}\n")
