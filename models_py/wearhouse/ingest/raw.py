"""The `raw` schema: the rows in use, under numbered columns. It is made anew in every run."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import replace_table
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.ledger import Load, as_table
from wearhouse.ingest.row_ranges import holders
from wearhouse.ingest.spellings import find_spellings
from wearhouse.ingest.store import TABLES, Store
from wearhouse.settings.fleet import FleetSettings

_LOADS = "(select load_id, copy_id as own_copy, file, split, id_prefix from raw.loads) as loads"
_RESPELLING = (
    "left join (select split as own_split, spelling, asset_id as usual from raw.spellings "
    "where is_same_asset) as spellings "
    "on asset_id = spelling and coalesce(split, 'train') = own_split"
)


@dataclass
class Raw:
    """Builds the schema `raw` from the stored rows of the loads that count."""

    engine: Engine
    store: Store
    missing_codes: list[float]
    # Most workspaces need none of these steps, and their queries are quicker without.
    _resent_roles: set[str] = field(default_factory=set)
    _has_spellings: bool = False
    _has_prefixes: bool = False

    @property
    def session(self) -> DuckDBPyConnection:
        """Return the store's connection."""
        return self.store.session

    def begin(self, loads: list[Load], fleet: FleetSettings) -> None:
        """Start the schema anew, for the loads whose rows count."""
        self.session.execute("drop schema if exists raw cascade; create schema raw")
        prefixes = {str(split): files.id_prefix for split, files in fleet.splits.items()}
        id_prefix = pa.array([prefixes.get(str(load.split), "") for load in loads], pa.string())
        self.put("loads", as_table(loads).drop("columns").append_column("id_prefix", id_prefix))
        for role in TABLES:
            if resent := holders(self.store, role, loads):
                self.put(f"{role}_holders", resent)
                self._resent_roles.add(role)
        self.put("spellings", spellings := find_spellings(self.store))
        self._has_spellings = bool(pc.any(spellings["is_same_asset"]).as_py())
        self._has_prefixes = any(prefixes.values())

    def rows(self, role: str, columns: list[str]) -> str:
        """A query for a role's rows in use: where each came from, its asset, and `columns`."""
        return self._in_use(role, f"({self.store.table_rows(role)})", columns)

    def values(self, role: str, columns: dict[str, bool]) -> list[str]:
        """SQL for each of the user's columns. `columns` says which are wanted as numbers."""
        return self.store.values(role, columns, self.missing_codes)

    def put_readouts(self, columns: list[str]) -> None:
        """Expose these columns of the readouts in use as `raw.readouts`."""
        self.engine.expose_readouts(
            self.store,
            self.rows("readouts", ["copy_id", *columns]),
            self._in_use("readouts", "raw.readout_files", ["copy_id", *columns]),
        )

    def _in_use(self, role: str, stored: str, columns: list[str]) -> str:
        """In the SQL that DuckDB and Spark share."""
        joins, holder, asset = "", "copy_id", "asset_id"
        if role in self._resent_roles:
            joins = f"left join raw.{role}_holders using (copy_id, file_row) "
            holder = "coalesce(held_by, copy_id)"
        joins += f"join {_LOADS} on {holder} = own_copy"
        if self._has_spellings:
            joins, asset = f"{joins} {_RESPELLING}", "coalesce(usual, asset_id)"
        # A filter on a bare id reaches the stored column, and skips most of it.
        asset = f"id_prefix || {asset}" if self._has_prefixes else asset
        listed = ", ".join(["load_id, file, split, file_row", f"{asset} as asset_id", *columns])
        return f"select {listed} from {stored} as stored {joins}"

    def put_distinct(self, name: str, query: str) -> None:
        """Without the rows that a file repeats exactly."""
        self.session.execute(
            f"create table raw.{name} as select * exclude (file_row), min(file_row) as file_row "
            f"from ({query}) group by all order by load_id, file_row"
        )

    def put(self, name: str, rows: pa.Table) -> None:
        """Store the rows as a table of `raw`."""
        replace_table(self.session, f"raw.{name}", rows)

    def retype(self, name: str, expressions: dict[str, str]) -> None:
        """Replace columns of a table of `raw` by SQL expressions."""
        if expressions:
            listed = ", ".join(f"{sql} as {column}" for column, sql in expressions.items())
            self.session.execute(
                f"create or replace table raw.{name} as select * replace ({listed}) from raw.{name}"
            )
