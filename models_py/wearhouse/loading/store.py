"""The tables in which loaded rows are kept for good, whatever becomes of their files.

A user's column is kept in a numbered cell that it never leaves, so that the rows outlast any
change of settings. Times are numbers as the file gives them, or seconds since 1970. Spark keeps
each copy of readouts in a Parquet file of the same shape, with its rows' numbers.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.files.names import name_key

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


@dataclass(frozen=True)
class Store:
    session: DuckDBPyConnection
    folder: Path
    """Where the names in `store.readout_files` start."""

    def create(self) -> None:
        self.session.execute("create schema if not exists store")
        self.session.execute(
            "create table if not exists store.cells "
            "(role varchar, name varchar, is_number boolean, cell varchar)"
        )
        self.session.execute(
            "create table if not exists store.readout_files (copy_id integer, file varchar)"
        )
        for role, columns in TABLES.items():
            self.session.execute(
                f"create table if not exists store.{role} "
                f"(copy_id integer, asset_id varchar, {columns})"
            )

    def cells(self, role: str) -> dict[tuple[str, bool], str]:
        """By the column's `name_key`, and whether it was read as numbers."""
        query = "select name, is_number, cell from store.cells where role = ?"
        rows = self.session.execute(query, [role]).fetchall()
        return {(name, is_number): cell for name, is_number, cell in rows}

    def make_room(self, role: str, columns: dict[str, bool]) -> dict[str, str]:
        """The cell for each column, by name. `columns` says which hold numbers."""
        cells = self.cells(role)
        keys = {name: (name_key(name), is_number) for name, is_number in columns.items()}
        if new := [key for key in dict.fromkeys(keys.values()) if key not in cells]:
            added = {key: f"cell_{number}" for number, key in enumerate(new, len(cells) + 1)}
            self.add_cells(role, added)
            cells |= added
        return {name: cells[key] for name, key in keys.items()}

    def values(self, role: str, columns: dict[str, bool]) -> list[str]:
        """SQL for each column, as numbers or text, however it was read at the time."""
        cells = self.cells(role)

        def value(key: str, is_number: bool) -> str:
            kind = "double" if is_number else "varchar"
            found = [cells[key, how] for how in (is_number, not is_number) if (key, how) in cells]
            casts = [f"try_cast({cell} as {kind})" for cell in found or ["null"]]
            return casts[0] if len(casts) == 1 else f"coalesce({', '.join(casts)})"

        return [value(name_key(name), is_number) for name, is_number in columns.items()]

    def insert(self, role: str, values: dict[str, str], rows: str) -> None:
        """`values` has SQL for each column, over what `rows` gives after `from`."""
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
        query = f"select copy_id, count(*) from store.{role} where copy_id >= ? group by 1"
        return dict(self.session.execute(query, [first_copy]).fetchall())

    def keep_only(self, copies: Iterable[int | None]) -> None:
        """Drop the rows of replaced and rejected files, and any that a killed run left."""
        kept = list(filter(None, copies))
        for table in (*TABLES, "readout_files"):
            self.session.execute(
                f"delete from store.{table} where copy_id not in (select unnest(?::integer[]))",
                [kept],
            )

    def readout_files(self) -> list[Path]:
        names = self.session.sql("select file from store.readout_files order by 1").fetchall()
        paths = [self.folder / name for (name,) in names]
        if lost := next((path for path in paths if not path.exists()), None):
            raise WearhouseError(
                f"{lost} held loaded readouts, and is gone. Restore it, or delete "
                f"{self.folder.parent} to start again from the input files that are still there."
            )
        return paths

    def add_cells(self, role: str, added: dict[tuple[str, bool], str]) -> None:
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
