"""Parquet files and DuckDB tables, whose columns carry their own types."""

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.header import NoHeaderError, count_known, require_distinct
from wearhouse.ingest.formats.names import listed
from wearhouse.ingest.formats.source import TEXT, Source, choose_part, path_list

_SAMPLE_ROWS = 500


class TypedTable(Source):
    """A Parquet file, or a table of a DuckDB file: a source whose columns have types."""

    def __init__(
        self, path: Path, table: str | None, known_columns: Sequence[str], setting: str
    ) -> None:
        """`table` is the table of a DuckDB file, and None for Parquet."""
        self.path, self._table = path, table
        self.label = f"{path}#{table}" if table else str(path)
        described = self._fetch(f"describe from {self._scan([path])}")
        # pandas saves a row index under this name.
        self.header = [re.sub(r"^__index_level_\d+__$", "", row[0].strip()) for row in described]
        self.types = [TEXT if row[1].startswith("ENUM") else row[1] for row in described]
        if known_columns and not count_known(self.header, known_columns):
            raise NoHeaderError(self.label, listed(self.header), known_columns, setting)
        require_distinct(self.header, self.label)

    @property
    def shape(self) -> Hashable:
        return self._table, tuple(self.types)

    def first_rows(self) -> list[list[str]]:
        texts = [f"c{n}" for n, kind in enumerate(self.types) if kind == TEXT]
        if not texts:
            return []
        query = f"select {', '.join(texts)} from {self._numbered([self.path])} limit {_SAMPLE_ROWS}"
        rows = map(iter, self._fetch(query))
        return [[next(row) or "" if kind == TEXT else "" for kind in self.types] for row in rows]

    def cells(self, position: int) -> Iterator[str]:
        query = f"select distinct c{position} from {self._numbered([self.path])} order by all"
        return (cell for (cell,) in self._fetch(query) if cell)

    def place_of_cell(self, position: int, cell: str) -> str:
        return self._place(f"c{position}::varchar = {literal(cell)} limit 1")

    @contextmanager
    def scanning(self, sources: Sequence[Self]) -> Iterator[str]:
        columns = ", ".join(
            f"c{n}::varchar as c{n}" if kind == TEXT else f"c{n}"
            for n, kind in enumerate(self.types)
        )
        scan = self._numbered([source.path for source in sources])
        yield f"select {columns}, file_index from {scan} where {self._is_filled}"

    def explain(self, message: str) -> str | None:
        # Damage shows as errors of many kinds, so the test is whether the file reads by itself.
        try:
            self._fetch(f"select max(hash(columns(*))) from {self._scan([self.path])}")
        except WearhouseError as error:
            return str(error)
        return None

    @property
    def _is_filled(self) -> str:
        named = (f"c{position} is not null" for position, name in enumerate(self.header) if name)
        return f"({' or '.join(named)})"

    def _scan(self, paths: list[Path]) -> str:
        if self._table is None:
            return f"read_parquet({path_list(paths)}, hive_partitioning = false)"
        schema, _, table = self._table.rpartition(".")
        return (
            f"read_duckdb({path_list(paths)}, schema_name = {literal(schema or 'main')}, "
            f"table_name = {literal(table)})"
        )

    def _numbered(self, paths: list[Path]) -> str:
        return f"{self._scan(paths)} as file({', '.join(f'c{n}' for n in range(len(self.types)))})"

    def _place(self, condition: str) -> str:
        rows = f"select row_number() over () as number, * from {self._numbered([self.path])}"
        found = self._fetch(f"select number from ({rows}) where {condition}")
        return f"{self.label}, row {found[0][0]}" if found else self.label

    def _fetch(self, query: str) -> list[Any]:
        try:
            with _own_database().cursor() as session:
                return session.execute(query).fetchall()
        except (duckdb.Error, UnicodeError) as error:
            raise WearhouseError(_unreadable(self.path, str(error))) from None


def table_names(path: Path) -> list[str]:
    """The tables of a DuckDB file, with their schema unless it is `main`."""
    try:
        with duckdb.connect() as session:
            session.execute(f"attach {literal(path.absolute())} as file (read_only, type duckdb)")
            tables = session.sql(
                "select if(schema_name = 'main', '', schema_name || '.') || table_name "
                "from duckdb_tables() where database_name = 'file' order by all"
            )
            return [name for (name,) in tables.fetchall()]
    except duckdb.Error as error:
        raise WearhouseError(_unreadable(path, str(error))) from None


def choose_table(path: Path, part: str | None) -> str:
    """Return the table of a DuckDB file that `part` names, or its only one."""
    return choose_part(path, part and part.removeprefix("main."), table_names(path), "table")


@cache
def _own_database() -> duckdb.DuckDBPyConnection:
    """Starting DuckDB takes longer than looking at a small file."""
    return duckdb.connect(config={"threads": 1, "enable_external_file_cache": False})


def _unreadable(path: Path, message: str) -> str:
    if re.search(r"\block\b|used by another process|already attached", message):
        return f"{path} is open in another program. Close it there, and run again."
    cause = message.splitlines()[0][:200]
    return f"{path} is damaged or cut short ({cause}). Copy or export it again."
