"""The input files that the settings name, outright or by a folder or glob."""

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace

_ROLES = ("readouts", "outcomes", "events", "labels", "remaining_life", "attributes")
# Hidden files, and the names under which editors, browsers and copying tools keep unfinished ones.
UNFINISHED = re.compile(
    r"(\.|~\$).*|.*(~|\.(tmp|temp|part|partial|filepart|crdownload|swp|wal))|_SUCCESS|Thumbs\.db"
    r"|desktop\.ini",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Source:
    """A setting that names files."""

    split: str | None
    role: str

    @property
    def setting(self) -> str:
        """The setting's dotted name, such as `fleet.train.readouts`."""
        if self.role == "snapshots":
            return "snapshots.files"
        return ".".join(filter(None, ["fleet", self.split, self.role]))

    @property
    def is_indispensable(self) -> bool:
        """Whether nothing can be published while it has no rows."""
        is_history = self.split == "train" and self.role in ("readouts", "outcomes", "events")
        return is_history or self.role == "snapshots"


@dataclass(frozen=True)
class InputFile:
    """A file, or a sheet or table in one, that a setting names."""

    source: Source
    name: str
    """As the settings spell it, so that it holds when the workspace moves."""
    path: Path
    part: str | None
    """A sheet, or a table of a DuckDB file."""
    is_named: bool
    """Whether the settings name it outright, and not by a folder or glob."""
    state: str
    """Changes whenever the file is written to."""


def patterns_of(settings: Settings) -> dict[Source, list[str]]:
    """Return the file names, folders and globs of each setting that has any."""
    named = {
        Source(split, role): getattr(section, role, None)
        for split, section in settings.fleet.splits.items()
        for role in _ROLES
    }
    named[Source(None, "actions")] = settings.fleet.actions
    named[Source(None, "snapshots")] = settings.snapshots.files
    return {
        source: [names] if isinstance(names, str) else names
        for source, names in named.items()
        if names
    }


def input_files(workspace: Workspace, settings: Settings) -> list[InputFile]:
    """List the input files that exist, in the order of the settings and then by name."""
    found = [
        file
        for source, patterns in patterns_of(settings).items()
        for pattern in patterns
        for file in _expand(workspace, source, pattern)
    ]
    taken = {(_place(file.path), file.part) for file in found if file.is_named}
    taken |= {(_place(path), None) for path in _own_files(workspace)}
    kept = (file for file in found if file.is_named or (_place(file.path), file.part) not in taken)
    return list({(file.source, file.name): file for file in kept}.values())


def files_beside(workspace: Workspace, settings: Settings) -> dict[str, list[InputFile]]:
    """List the files that no setting takes, in each folder where a name or a glob looks."""
    folders = {
        PurePath(pattern).parent.as_posix(): source
        for source, patterns in patterns_of(settings).items()
        for pattern in patterns
        if not workspace.input_file(pattern).is_dir()
    }
    if not folders:
        return {}
    taken = {_place(file.path) for file in input_files(workspace, settings)}
    taken.update(map(_place, _own_files(workspace)))
    beside = {}
    for folder, source in folders.items():
        # A glob passes over a folder that cannot be listed, as one may be whose files are named.
        is_plain = workspace.input_file(folder).exists()
        everything = f"{glob.escape(folder) if is_plain else folder}/*"
        files = _expand(workspace, source, everything)
        beside[folder] = [file for file in files if _place(file.path) not in taken]
    return beside


def is_covered(name: str, patterns: list[str]) -> bool:
    """Return whether the patterns would find a file of this name, were it still there."""
    path = PurePath(name)
    return any(
        PurePath(pattern) in (path, path.parent)
        or fnmatchcase(path.as_posix(), PurePath(pattern).as_posix().replace("**/", "*"))
        for pattern in patterns
    )


def state_of(path: Path) -> str:
    """Return a file's size and times of change, which differ after any write."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _own_files(workspace: Workspace) -> list[Path]:
    return [workspace.settings_file, workspace.results, workspace.report]


def _expand(workspace: Workspace, source: Source, pattern: str) -> Iterator[InputFile]:
    part = None
    if not workspace.input_file(pattern).exists() and "#" in PurePath(pattern).name:
        pattern, _, part = pattern.rpartition("#")
    path = workspace.input_file(pattern)
    is_named = path.is_file()
    if is_named:
        names = [pattern]
    elif path.is_dir():
        names = [f"{pattern}/{entry.name}" for entry in path.iterdir()]
    else:
        anywhere = str(Path(pattern).expanduser())
        names = glob.glob(anywhere, root_dir=workspace.root, recursive=True)  # noqa: PTH207
    for name in sorted(names, key=_with_numbers_in_order):
        path = workspace.input_file(name)
        if is_named or (path.is_file() and not UNFINISHED.fullmatch(path.name)):
            spelled = PurePath(name).as_posix() + (f"#{part}" if part else "")
            try:
                yield InputFile(source, spelled, path, part, is_named, state_of(path))
            except FileNotFoundError:
                continue


def _with_numbers_in_order(name: str) -> list[str]:
    return [piece.zfill(30) if piece.isdigit() else piece for piece in re.split(r"(\d+)", name)]


def _place(path: Path) -> str:
    return os.path.abspath(path)  # noqa: PTH100 (resolve() is slow on thousands of files)
