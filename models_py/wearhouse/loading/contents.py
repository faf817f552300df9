"""What each input file holds now, by digest, once its writer has finished with it."""

import hashlib
import os
import re
import signal
import sys
import time
from pathlib import Path

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.digests import digest
from wearhouse.engine import Engine
from wearhouse.loading.inputs import InputFile, state_of
from wearhouse.tables import has_table, replace_table

QUIET_SECONDS = 2
_SCHEMA = pa.schema(dict.fromkeys(("file", "state", "content"), pa.string()))

Seen = dict[str, tuple[str, str]]
"""The state and content of each file, by name, when it was last looked at."""


def read_seen(session: DuckDBPyConnection) -> Seen:
    if not has_table(session, "store.files"):
        return {}
    rows = session.sql("select file, state, content from store.files").fetchall()
    return {file: (state, content) for file, state, content in rows}


def write_seen(session: DuckDBPyConnection, contents: dict[InputFile, str]) -> None:
    rows = [{"file": f.name, "state": f.state, "content": c} for f, c in contents.items()]
    replace_table(session, "store.files", pa.Table.from_pylist(rows, _SCHEMA))


def is_as_seen(file: InputFile, seen: Seen) -> bool:
    return file.name in seen and seen[file.name][0] == file.state


def find_contents(engine: Engine, files: list[InputFile], seen: Seen) -> dict[InputFile, str]:
    """A file that is still being written is left out. Only touched files are read."""
    touched = [file for file in files if not is_as_seen(file, seen)]
    digests = dict(zip(touched, engine.map(_digest, touched), strict=True))
    if touched:
        latest = max(int(file.state.split()[1]) for file in touched) / 1e9
        time.sleep(max(0, min(QUIET_SECONDS, latest + QUIET_SECONDS - time.time())))
    return {
        file: digests[file] if file in digests else seen[file.name][1]
        for file in files
        if file not in digests or is_at_rest(file)
    }


def is_at_rest(file: InputFile) -> bool:
    try:
        return state_of(file.path) == file.state and not _is_open_for_writing(file.path)
    except FileNotFoundError:
        return False


def _digest(file: InputFile) -> str:
    try:
        with file.path.open("rb") as stream:
            return digest(hashlib.file_digest(stream, "sha256").hexdigest(), file.part)
    except OSError:
        # The reader will say why, and a change of permissions makes it a new file.
        return digest(file.name, file.state)


def _is_open_for_writing(path: Path) -> bool:
    """Linux grants a read lease only while no process has the file open for writing."""
    if sys.platform != "linux":
        return False
    import fcntl

    try:
        with path.open("rb") as stream:
            # A writer arriving during the lease would otherwise end this process with SIGIO.
            fcntl.fcntl(stream, fcntl.F_SETSIG, signal.SIGURG)
            fcntl.fcntl(stream, fcntl.F_SETLEASE, fcntl.F_RDLCK)
    except OSError as error:
        return isinstance(error, BlockingIOError) and not _is_on_a_share(path)
    return False


def _is_on_a_share(path: Path) -> bool:
    """Network file systems also refuse leases on files that nobody has open."""
    device = path.stat().st_dev
    mounts = Path("/proc/self/mountinfo").read_text(errors="replace")
    return bool(re.search(rf" {os.major(device)}:{os.minor(device)} .* - (nfs|cifs|smb)", mounts))
