"""Where the work that is the size of the readouts is done."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.ingest.store import Store, parquet_rows

if TYPE_CHECKING:
    from wearhouse.checks.validation import Rows
    from wearhouse.hazard.prepared_fleet import Fleet
    from wearhouse.ingest.file_reader import FileReader, Opened

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    """This one does it in the warehouse itself. `spark.engine` has the other.

    A `query` is in the SQL that both know, and names each table with its schema.
    """

    session: DuckDBPyConnection
    is_spread = False

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterable[Result]:
        with ThreadPoolExecutor() as pool:
            return list(pool.map(work, items))

    def collect(self, query: str) -> DuckDBPyRelation:
        """For a result that fits on one machine."""
        return self.session.sql(query)

    def to_check(self, query: str) -> "Rows":
        return self.session.sql(query)

    def take_over(self, store: Store) -> None:
        """Make the readouts that another engine stored ready for this one."""

    def read_files(
        self,
        store: Store,
        reader: "FileReader",
        groups: list["Opened"],
        advance: Callable[[int], None],
    ) -> None:
        # DuckDB inserts rows in order on one thread unless it has memory to spare, and Python's
        # share lies idle until the files are in.
        usual = reader.settings.duckdb_bytes
        self.session.execute(f"set memory_limit = '{2 * usual}B'")
        try:
            for group in groups:
                reader.read(store, group)
                advance(len(group))
        finally:
            # A full disk refuses this too, and is the error to report.
            with suppress(duckdb.Error):
                self.session.execute(f"set memory_limit = '{usual}B'")

    def expose_readouts(self, store: Store, in_table: str, in_files: str) -> None:
        """As `raw.readouts`, from queries of `store.readouts` and of `raw.readout_files`."""
        if files := store.readout_files():
            self.session.execute(
                f"create view raw.readout_files as {parquet_rows(files)} "
                "union all by name (from store.readouts limit 0)"
            )
        query = f"{in_table} union all {in_files}" if files else in_table
        self.session.execute(f"create view raw.readouts as {query}")

    def spread(self, fleet: "Fleet") -> "Fleet":
        return fleet


ENGINE: ContextVar[Callable[[DuckDBPyConnection], Engine]] = ContextVar("engine", default=Engine)


def engine_of(session: DuckDBPyConnection) -> Engine:
    """The engine of the dbt target that is running this model."""
    return ENGINE.get()(session)
