"""One row about each loaded file."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse import progress
from wearhouse.loading.columns import other_columns
from wearhouse.loading.delimited import DelimitedFile
from wearhouse.loading.inputs import InputFile

_SCHEMA = pa.schema(
    {
        "load_id": pa.int32(),
        "file": pa.string(),
        "split": pa.string(),
        "role": pa.string(),
        "row_count": pa.int64(),
        "rows_before": pa.int64(),
        "missing_columns": pa.string(),
        "unknown_columns": pa.string(),
    }
)


@dataclass(frozen=True)
class Column:
    """A column of a raw table, and the column of the file that fills it."""

    target: str
    source: str
    is_number: bool
    is_expected: bool = True
    required_by: str | None = None
    """The setting that names the column, where a file cannot be read without it."""


@dataclass(frozen=True)
class Load:
    load_id: int
    file: str
    split: str | None
    role: str
    row_count: int
    rows_before: int
    missing_columns: str | None
    unknown_columns: str | None


@dataclass
class Ledger:
    """Fills the raw table of each role, and records what each file brought."""

    session: DuckDBPyConnection
    file_count: int
    loads: list[Load] = field(default_factory=list)

    def create(self, role: str, columns: Iterable[Column]) -> None:
        typed = "".join(f", {c.target} {'double' if c.is_number else 'varchar'}" for c in columns)
        self.session.execute("create schema if not exists raw")
        self.session.execute(
            f"create or replace table raw.{role} (load_id integer, asset_id varchar{typed})"
        )

    def insert(
        self,
        file: InputFile,
        table: DelimitedFile,
        columns: list[Column],
        asset: str = "null",
        also_known: Iterable[str] = (),
    ) -> None:
        """`asset` is SQL for the row's asset id."""
        load_id = len(self.loads) + 1
        progress.report("Reading files", load_id, self.file_count)
        for column in columns:
            if column.required_by:
                table.require(column.source, column.required_by)
        values = "".join(
            f", {(table.number if c.is_number else table.value)(c.source)} as {c.target}"
            for c in columns
            if table.has(c.source)
        )
        with table.explaining_errors():
            ((row_count,),) = self.session.execute(
                f"insert into raw.{file.role} by name "
                f"select {load_id} as load_id, {asset} as asset_id{values} from {table.source}"
            ).fetchall()
        missing = [c.source for c in columns if c.is_expected and not table.has(c.source)]
        unknown = other_columns([table], [*also_known, *(column.source for column in columns)])
        rows_before = sum(load.row_count for load in self.loads if load.role == file.role)
        self.loads.append(
            Load(
                *(load_id, file.name, file.split, file.role, row_count, rows_before),
                ", ".join(missing) or None,
                ", ".join(unknown) or None,
            )
        )

    def retype(self, role: str, column: str, expression: str) -> None:
        self.session.execute(
            f"create or replace table raw.{role} as "
            f"select * replace ({expression} as {column}) from raw.{role}"
        )

    def store(self, name: str, rows: pa.Table) -> None:
        self.session.register("new_rows", rows)
        self.session.execute(f"create or replace table raw.{name} as from new_rows")
        self.session.unregister("new_rows")

    def as_table(self) -> pa.Table:
        return pa.Table.from_pylist([asdict(load) for load in self.loads], _SCHEMA)
