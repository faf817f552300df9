"""What each input file holds now, by digest, once its writer has finished with it."""

import hashlib
import os
import re
import signal
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.helpers import progress
from wearhouse.helpers.digests import digest
from wearhouse.helpers.tables import has_table, replace_table
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.inputs import InputFile, state_of

QUIET_SECONDS = 2
BLIND_QUIET_SECONDS = 30
"""For a file whose writers cannot be seen, and may only have paused."""
_SHARES = r"nfs|cifs|smb|ceph|lustre|gpfs|9p|virtiofs|fuse\."
_SCHEMA = pa.schema(dict.fromkeys(("file", "state", "content"), pa.string()))

Seen = dict[str, tuple[str, str]]
"""The state and content of each file, by name, when it was last looked at."""


def read_seen(session: DuckDBPyConnection) -> Seen:
    """Read each file's state and digest as the last run saw them."""
    if not has_table(session, "store.files"):
        return {}
    rows = session.sql("select file, state, content from store.files").fetchall()
    return {file: (state, content) for file, state, content in rows}


def write_seen(session: DuckDBPyConnection, contents: dict[InputFile, str]) -> None:
    """Record each file's state and digest, so that the next run need not read it again."""
    rows = [{"file": f.name, "state": f.state, "content": c} for f, c in contents.items()]
    replace_table(session, "store.files", pa.Table.from_pylist(rows, _SCHEMA))


def is_as_seen(file: InputFile, seen: Seen) -> bool:
    """Return whether a file is untouched since the last run saw it."""
    return file.name in seen and seen[file.name][0] == file.state


def find_contents(engine: Engine, files: list[InputFile], seen: Seen) -> dict[InputFile, str]:
    """Return the digest of each file that is finished. Only touched files are read."""
    touched = [file for file in files if not is_as_seen(file, seen)]
    digests = dict(zip(touched, engine.map(content_of, touched), strict=True))
    _wait_for_quiet(touched)
    return {
        file: digests[file] if file in digests else seen[file.name][1]
        for file in files
        if file not in digests or is_at_rest(file)
    }


def is_at_rest(file: InputFile) -> bool:
    """Return whether a file is unchanged since it was listed, and has no known writer."""
    try:
        return state_of(file.path) == file.state and not _is_open_for_writing(file.path)
    except FileNotFoundError:
        return False


def content_of(file: InputFile) -> str:
    """Return the digest of a file's bytes, and of the name of its sheet or table."""
    try:
        with file.path.open("rb") as stream:
            return digest(hashlib.file_digest(stream, "sha256").hexdigest(), file.part)
    except OSError:
        # The reader will say why, and a change of permissions makes it a new file.
        return digest(file.name, file.state)


def _wait_for_quiet(files: list[InputFile]) -> None:
    """Sleep until each file, if it does not change meanwhile, has been quiet for long enough."""
    now, waits = time.time(), {}
    for file in files:
        # A share's clock may be ahead.
        age = max(0, now - int(file.state.split()[1]) / 1e9)
        if age < BLIND_QUIET_SECONDS:
            is_blind = _is_open_for_writing(file.path) is None
            waits[file.name] = (BLIND_QUIET_SECONDS if is_blind else QUIET_SECONDS) - age
    name, seconds = max(waits.items(), key=lambda wait: wait[1], default=("", 0))
    if seconds > QUIET_SECONDS:
        progress.LOGGER.warning(
            "Waiting %.0f seconds to see that %s is finished: it is another account's or on a "
            "network share, where its writer cannot be seen",
            *(seconds, name),
        )
    time.sleep(max(0, seconds))


def _is_open_for_writing(path: Path) -> bool | None:
    """Ask Linux for a read lease, which it grants only while the file has no writer.

    None where a lease cannot tell: it takes the file's owner, and sees no other machine's writers.
    """
    if sys.platform != "linux":
        return False
    import fcntl

    # The reader will say why a file cannot be opened.
    with suppress(OSError), path.open("rb") as stream:
        if _is_a_share(os.fstat(stream.fileno()).st_dev):
            return None
        try:
            # A writer arriving during the lease would otherwise end this process with SIGIO.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
        except OSError as error:
            return True if isinstance(error, BlockingIOError) else None
    return False


@cache
def _is_a_share(device: int) -> bool:
    mounts = Path("/proc/self/mountinfo").read_text(errors="replace")
    return bool(re.search(rf" {os.major(device)}:{os.minor(device)} .* - ({_SHARES})", mounts))
