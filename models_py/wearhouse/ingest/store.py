"""The tables in which loaded rows are kept for good, whatever becomes of their files.

A user's column is kept in a numbered cell that it never leaves, so that the rows outlast any
change of settings. Times are numbers as the file gives them, or seconds since 1970. Spark keeps
each copy of readouts in a Parquet file of the same shape.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.helpers.atomic_writes import flush_to_disk
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.source import path_list

TABLES = {
    "readouts": "readout_time double, is_failure boolean, row_hash ubigint",
    "outcomes": "observed_until double, was_repaired boolean",
    "events": "event_time double, kind varchar, is_selected boolean",
    "labels": "class_label double",
    "remaining_life": "remaining_life double",
    "attributes": "as_of double",
    "actions": "action_time double, action varchar, until_time double",
    "snapshots": "",
}
TIMES = {"readouts": "readout_time", "events": "event_time", "actions": "action_time"}
"""The column that places a row in time, for the roles that have one."""
ROWS_PER_COPY = 2**32
ADDRESS = f"copy_id::bigint * {ROWS_PER_COPY} + file_row"
"""SQL for one number that names a stored row, and orders the rows as they arrived."""
_SINCE_FORMAT_4 = [
    *((role, "file_row bigint") for role in TABLES),
    ("events", "entry_id varchar"),
    ("attributes", "until double"),
]


@dataclass(frozen=True)
class Store:
    """The `store` schema, and the Parquet files in which Spark keeps readouts."""

    session: DuckDBPyConnection
    folder: Path
    """Where the names in `store.readout_files` start."""

    def create(self) -> None:
        """Create the tables that are missing, and add the columns that older stores lack."""
        self.session.execute("create schema if not exists store")
        self.session.execute(
            "create table if not exists store.cells "
            "(role varchar, name varchar, is_number boolean, cell varchar)"
        )
        self.session.execute(
            "create table if not exists store.readout_files (copy_id integer, file varchar)"
        )
        self.session.execute(
            "create table if not exists store.row_ranges (copy_id integer, role varchar, "
            "first_address bigint, last_address bigint, is_omitted boolean)"
        )
        for role, columns in TABLES.items():
            self.session.execute(
                f"create table if not exists store.{role} "
                f"(copy_id integer, asset_id varchar, {columns})"
            )
        for role, column in _SINCE_FORMAT_4:
            self.session.execute(f"alter table store.{role} add column if not exists {column}")

    def table_rows(self, role: str) -> str:
        """Return a query for the rows in a role's table, each with its number in its file.

        Numbering rows as they are read would take one thread, so a whole copy goes by its order.
        Where it starts is looked up each time, since any checkpoint may close the gaps before it.
        """
        return (
            "select kept.* replace (coalesce(file_row, kept.rowid + 1 - first_row) as file_row) "
            f"from store.{role} as kept join (select copy_id, min(rowid) as first_row "
            f"from store.{role} group by copy_id) using (copy_id)"
        )

    def rows(self, role: str) -> str:
        """Return a query for all stored rows of a role, those in Spark's files included."""
        if role == "readouts" and (files := self.readout_files()):
            return f"{self.table_rows(role)} union all by name {parquet_rows(files)}"
        return self.table_rows(role)

    def drop_rows(self, role: str, dropped: str) -> None:
        """Remove the rows that `dropped` names by copy_id and file_row. The rest keep theirs."""
        is_thinned = f"copy_id in (select copy_id from {dropped})"
        files = self.session.execute(
            f"delete from store.readout_files where {is_thinned} returning copy_id, file"
        )
        for copy, name in files.fetchall():
            rows = parquet_rows([self.folder / name])
            left = f"{rows} anti join {dropped} using (copy_id, file_row) order by file_row"
            self.list_files([(copy, self.write_file(left))])
        self.session.execute(
            f"create temp table rest as from ({self.table_rows(role)}) "
            f"anti join {dropped} using (copy_id, file_row) where {is_thinned} "
            f"order by copy_id, file_row; delete from store.{role} where {is_thinned}; "
            f"insert into store.{role} from rest; drop table rest"
        )

    def write_file(self, readouts: str) -> str:
        """Write a query's rows as one of Spark's files, and return its name."""
        name = f"readouts/{uuid4().hex}.parquet"
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        self.session.execute(f"copy ({readouts}) to {literal(path)} (row_group_size 30000)")
        # It may soon be the only copy.
        flush_to_disk(path)
        return name

    def list_files(self, files: list[tuple[int, str]]) -> None:
        """Register Spark's files, each given as its copy id and its name."""
        if files:
            self.session.executemany("insert into store.readout_files values (?, ?)", files)

    def cells(self, role: str) -> dict[tuple[str, bool], str]:
        """Return a role's cells, by column `name_key` and whether it was read as numbers."""
        query = "select name, is_number, cell from store.cells where role = ?"
        rows = self.session.execute(query, [role]).fetchall()
        return {(name, is_number): cell for name, is_number, cell in rows}

    def make_room(self, role: str, columns: dict[str, bool]) -> dict[str, str]:
        """Return each column's cell, adding any that are new. `columns` says which are numbers."""
        cells = self.cells(role)
        keys = {name: (name_key(name), is_number) for name, is_number in columns.items()}
        if new := [key for key in dict.fromkeys(keys.values()) if key not in cells]:
            added = {key: f"cell_{number}" for number, key in enumerate(new, len(cells) + 1)}
            self.add_cells(role, added)
            cells |= added
        return {name: cells[key] for name, key in keys.items()}

    def values(self, role: str, columns: dict[str, bool], codes: Sequence[float]) -> list[str]:
        """Return SQL for each column, as numbers or text, however it was read at the time.

        A number among `codes` is NULL. It stays in the store, in case the code was a mistake.
        """
        cells = self.cells(role)

        def value(key: str, is_number: bool) -> str:
            kind = "double" if is_number else "varchar"
            found = [cells[key, how] for how in (is_number, not is_number) if (key, how) in cells]
            casts = [f"try_cast({cell} as {kind})" for cell in found or ["null"]]
            sql = casts[0] if len(casts) == 1 else f"coalesce({', '.join(casts)})"
            if is_number and codes:
                return f"if({sql} in ({', '.join(f'{code:.17e}' for code in codes)}), null, {sql})"
            return sql

        return [value(name_key(name), is_number) for name, is_number in columns.items()]

    def insert(self, role: str, values: dict[str, str], rows: str) -> None:
        """Insert rows. `values` has SQL for each column, and `rows` is what follows `from`."""
        query = (
            f"select {', '.join(f'{sql} as {name}' for name, sql in values.items())} from {rows}"
        )
        if role == "readouts":
            # Tells a repeated row from a different one, without another look at its cells.
            cells = sorted(name for name in values if name.startswith("cell_"))
            query = (
                f"select *, hash({', '.join(['is_failure', *cells])}) as row_hash from ({query})"
            )
        self.session.execute(f"insert into store.{role} by name {query}")

    def row_counts(self, role: str, first_copy: int) -> dict[int | None, int]:
        """Count the stored rows of each copy from `first_copy` on."""
        query = f"select copy_id, count(*) from store.{role} where copy_id >= ? group by 1"
        return dict(self.session.execute(query, [first_copy]).fetchall())

    def keep_only(self, copies: Iterable[int | None]) -> None:
        """Drop other copies, such as a killed run's, unless one of these resends their rows."""
        kept = list(filter(None, copies))
        others = "where copy_id not in (select unnest(?::integer[]))"
        self.session.execute(f"delete from store.row_ranges {others}", [kept])
        resent = self.session.sql(
            f"select distinct unnest(generate_series(first_address // {ROWS_PER_COPY}, "
            f"last_address // {ROWS_PER_COPY})) from store.row_ranges where not is_omitted"
        )
        kept += [copy for (copy,) in resent.fetchall()]
        for table in (*TABLES, "readout_files"):
            self.session.execute(f"delete from store.{table} {others}", [kept])

    def readout_files(self) -> list[Path]:
        """Return the paths of Spark's files of readouts. Raise if one is gone."""
        names = self.session.sql("select file from store.readout_files order by 1").fetchall()
        paths = [self.folder / name for (name,) in names]
        if lost := next((path for path in paths if not path.exists()), None):
            raise WearhouseError(
                f"{lost} held loaded readouts, and is gone. Restore it from a backup. Or, to start "
                f"again from the input files that are still there, move away {self.folder.parent} "
                "and results.duckdb, which holds the last copy of the history."
            )
        return paths

    def add_cells(self, role: str, added: dict[tuple[str, bool], str]) -> None:
        """Add columns to a role's table, and record which of the user's columns each holds."""
        typed = {cell: "double" if key[1] else "varchar" for key, cell in added.items()}
        if self.session.sql(f"from store.{role} limit 1").fetchall():
            for cell, kind in typed.items():
                self.session.execute(f"alter table store.{role} add column {cell} {kind}")
        else:
            # One statement, where a thousand alterations would take seconds.
            columns = ", ".join(f"null::{kind} as {cell}" for cell, kind in typed.items())
            self.session.execute(
                f"create or replace table store.{role} as select *, {columns} from store.{role}"
            )
        self.session.execute(
            "insert into store.cells select ?, unnest(?), unnest(?), unnest(?)",
            [role, *map(list, zip(*added, strict=True)), list(added.values())],
        )


def parquet_rows(files: list[Path]) -> str:
    """Return a query for Spark's files. An early one lacks the cells that later ones added."""
    return (
        f"select * from read_parquet({path_list(files)}, "
        "union_by_name = true, hive_partitioning = false)"
    )
