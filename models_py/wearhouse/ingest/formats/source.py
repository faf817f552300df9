"""What each format gives a `Table`: the header, the cells as text, and SQL that scans them."""

import glob
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Self

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.names import listed, name_key

TEXT = "VARCHAR"


class Source(ABC):
    """A table in one file format. In SQL, its columns are `c0`, `c1` and so on."""

    path: Path
    label: str
    """The path, with the sheet or table if the file may hold several."""
    header: list[str]
    """With an empty name for a column that has none."""
    types: list[str]
    delimiter: str | None = None
    encoding: str | None = None

    @property
    @abstractmethod
    def shape(self) -> Hashable:
        """A value that is equal for sources that one statement can scan together."""

    @abstractmethod
    def first_rows(self) -> list[list[str]]:
        """Return a sample of rows from the top. Cells of typed columns are left empty."""

    @abstractmethod
    def cells(self, position: int) -> Iterator[str]:
        """Yield the cells of a whole text column."""

    @abstractmethod
    def place_of_cell(self, position: int, cell: str) -> str:
        """Return the file and line of a cell. Raise if its row is a total or a header."""

    @abstractmethod
    def scanning(self, sources: Sequence[Self]) -> AbstractContextManager[str]:
        """Yield a query for the rows of sources of this shape, with their `file_index`."""

    @abstractmethod
    def explain(self, message: str) -> str | None:
        """Put DuckDB's error in the user's terms. Return None if the file is not its cause."""


def path_list(paths: Iterable[Path]) -> str:
    """Return a SQL list of paths, escaped so that DuckDB does not take them for globs."""
    return f"[{', '.join(literal(glob.escape(str(path.absolute()))) for path in paths)}]"


def choose_part(path: Path, part: str | None, parts: list[str], kind: str) -> str:
    """Return the sheet or table that the settings name after `#`, or else the file's only one."""
    if not parts:
        raise WearhouseError(f"{path} holds no {kind} with data. Export it again.")
    if part is None and len(parts) == 1:
        return parts[0]
    for name in sorted(parts, key=lambda name: name != part):
        if part is not None and name_key(name) == name_key(part):
            return name
    problem = f"has no {kind} {part!r}" if part else f"has several {kind}s"
    raise WearhouseError(
        f"{path} {problem}; it holds {listed(parts)}. Name one, as in {path.name}#{parts[0]}."
    )
