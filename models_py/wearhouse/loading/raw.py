"""The `raw` schema: the rows in use, under numbered columns. It is made anew in every run."""

from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.engine import Engine
from wearhouse.loading.ledger import Load, as_table
from wearhouse.loading.store import TABLES, Store
from wearhouse.settings.fleet import FleetSettings
from wearhouse.tables import replace_table

_ROW_IN_TABLE = "kept.rowid + 1 - first_row as file_row"
_PREFIXED_ID = "id_prefix || asset_id as asset_id"


@dataclass(frozen=True)
class Raw:
    engine: Engine
    store: Store

    @property
    def session(self) -> DuckDBPyConnection:
        return self.store.session

    def begin(self, loads: list[Load], fleet: FleetSettings) -> None:
        self.session.execute("drop schema if exists raw cascade; create schema raw")
        prefixes = {str(split): files.id_prefix for split, files in fleet.splits.items()}
        id_prefix = pa.array([prefixes.get(str(load.split), "") for load in loads], pa.string())
        self.put("listed", as_table(loads).drop("columns").append_column("id_prefix", id_prefix))
        starts = " union all ".join(
            f"select '{role}' as role, copy_id, min(rowid) as first_row "
            f"from store.{role} group by copy_id"
            for role in TABLES
        )
        self.session.execute(
            "create table raw.loads as select listed.*, first_row from raw.listed "
            f"left join ({starts}) using (role, copy_id) order by load_id; drop table raw.listed"
        )

    def rows(self, role: str, columns: list[str]) -> str:
        """A query for a role's rows: where each came from, its asset, and `columns`."""
        return _with_origin(f"store.{role}", [_ROW_IN_TABLE, _PREFIXED_ID, *columns])

    def put_readouts(self, columns: list[str], *, has_prefixes: bool) -> None:
        # Without a prefix, a filter on the asset reaches the stored column and skips most of it.
        columns = [_PREFIXED_ID if has_prefixes else "asset_id", *columns]
        self.engine.expose_readouts(
            self.store,
            _with_origin("store.readouts", [_ROW_IN_TABLE, *columns]),
            _with_origin("raw.readout_files", ["file_row", *columns]),
        )

    def put_distinct(self, name: str, query: str) -> None:
        """Without the rows that a file repeats exactly."""
        self.session.execute(
            f"create table raw.{name} as select * exclude (file_row), min(file_row) as file_row "
            f"from ({query}) group by all order by load_id, file_row"
        )

    def put(self, name: str, rows: pa.Table) -> None:
        replace_table(self.session, f"raw.{name}", rows)

    def retype(self, name: str, expressions: dict[str, str]) -> None:
        if expressions:
            listed = ", ".join(f"{sql} as {column}" for column, sql in expressions.items())
            self.session.execute(
                f"create or replace table raw.{name} as select * replace ({listed}) from raw.{name}"
            )


def _with_origin(table: str, columns: list[str]) -> str:
    return (
        f"select load_id, file, split, {', '.join(columns)} from {table} as kept join "
        "(select load_id, copy_id, file, split, first_row, id_prefix from raw.loads) as loads "
        "using (copy_id)"
    )
