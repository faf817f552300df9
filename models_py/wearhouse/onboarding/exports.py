"""Find the tables under `--data`, and group those that are files of one export."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from wearhouse.errors import WearhouseError
from wearhouse.helpers import progress
from wearhouse.ingest.columns import other_columns
from wearhouse.ingest.formats.header import NoHeaderError
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.opening import open_table, parts_of
from wearhouse.ingest.formats.table import Table
from wearhouse.ingest.inputs import UNFINISHED
from wearhouse.onboarding.request import Request
from wearhouse.workspace import Workspace

MOST_FILES = 20_000
_TABLE_SUFFIXES = {".csv", ".tsv", ".gz", ".parquet", ".xlsx", ".xls", ".duckdb"}
_OTHER_SUFFIXES = {".md", ".yml", ".yaml", ".json", ".html", ".py", ".ipynb", ".sql", ".sh"}
_SHARED_COLUMNS = 0.6


@dataclass(frozen=True)
class File:
    """An opened table, with the name of its sheet or DuckDB table if it needs one."""

    table: Table
    part: str | None = None

    @property
    def name(self) -> str:
        """The file's name, with any sheet or table after a `#`."""
        return self.table.path.name + (f"#{self.part}" if self.part else "")


@dataclass(eq=False)
class Export:
    """Files with much the same columns."""

    files: list[File] = field(default_factory=list)

    @property
    def tables(self) -> list[Table]:
        """The table in each file."""
        return [file.table for file in self.files]

    @property
    def names(self) -> list[str]:
        """The column names of all files, each once."""
        headers = dict.fromkeys(tuple(table.names) for table in self.tables)
        return other_columns((name for header in headers for name in header), [])

    @property
    def size(self) -> int:
        """The total size of the files, in bytes."""
        return sum(table.path.stat().st_size for table in self.tables)

    def __str__(self) -> str:
        others = len(self.files) - 1
        return self.files[0].name + (f" and {others:,} more like it" if others else "")


def find_exports(request: Request, workspace: Workspace) -> tuple[list[Export], list[str]]:
    """Open and group the files. Return the exports, and the names of those with no table."""
    named = {path for path in request.data if not path.is_dir()}
    found = (path for given in request.data for path in _files_under(given, workspace))
    paths = list({path.resolve(): path for path in islice(found, MOST_FILES + 1)}.values())
    if len(paths) > MOST_FILES:
        raise WearhouseError(f"--data holds over {MOST_FILES:,} files. Name a smaller folder.")
    files, unread = [], []
    for number, given in enumerate(paths, 1):
        progress.report("Opening files", number, len(paths))
        try:
            opened, skipped = _open(given, request)
        except WearhouseError:
            if given in named or given.suffix.lower() in _TABLE_SUFFIXES:
                raise
            opened, skipped = [], [given.name]
        files += opened
        unread += skipped
    if not files:
        raise WearhouseError(
            f"{request.data[0]} holds no table. Give --data your CSV, Parquet, xlsx or DuckDB "
            "files, or their folder."
        )
    return _grouped(files), unread


def split_part(given: Path) -> tuple[Path, str | None]:
    """Split `book.xlsx#Sheet` into its file and its sheet."""
    path, mark, part = str(given).rpartition("#")
    return (Path(path), part) if mark and not given.exists() else (given, None)


def is_passed_over(path: Path) -> bool:
    """Return whether a file is hidden or temporary, so that a build would skip it."""
    return bool(UNFINISHED.fullmatch(path.name))


def _files_under(given: Path, workspace: Workspace) -> Iterator[Path]:
    if not split_part(given)[0].exists():
        raise WearhouseError(f"{given} does not exist. Give --data your files, or their folder.")
    if not given.is_dir():
        yield given
        return
    for path in sorted(given.iterdir()):
        is_ours = path.name == workspace.results.name or path.suffix.lower() in _OTHER_SUFFIXES
        is_loop = path.is_symlink() and path.is_dir()
        if not (is_ours or is_loop or is_passed_over(path)):
            yield from _files_under(path, workspace)


def _open(given: Path, request: Request) -> tuple[list[File], list[str]]:
    path, part = split_part(given)
    parts = [part] if part else parts_of(path)
    if len(parts) < 2 and not part:
        return [File(open_table(path, [], "", request.files))], []
    files, skipped = [], []
    for part in parts:
        try:
            files.append(File(open_table(path, [], "", request.files, part=part), part))
        except NoHeaderError:
            skipped.append(f"{path.name}#{part}")
    return files, skipped


def _grouped(files: Iterable[File]) -> list[Export]:
    exports: dict[frozenset[str], Export] = {}
    for file in files:
        keys = frozenset(map(name_key, file.table.names))
        alike = (known for known in exports if known == keys or _are_alike(known, keys))
        exports.setdefault(next(alike, keys), Export()).files.append(file)
    return list(exports.values())


def _are_alike(one: frozenset[str], other: frozenset[str]) -> bool:
    """Whether two headers are of one export. A log shares only its keys with the readouts."""
    shared = len(one & other)
    return shared > 2 and shared > _SHARED_COLUMNS * len(one | other)


def by_layout(tables: Sequence[Table]) -> list[list[Table]]:
    """Group the tables that one query can read together."""
    groups: dict[object, list[Table]] = {}
    for table in tables:
        groups.setdefault(table.layout, []).append(table)
    return list(groups.values())
