"""Do the part of loading that is the size of the readouts, in DuckDB."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.checks.validation import Rows
from wearhouse.ingest.file_reader import FileReader, Opened
from wearhouse.ingest.store import Store, parquet_rows

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Engine:
    """Reads and checks readouts in the warehouse itself. Spark has a subclass.

    A `query` is in the SQL that both know, and names each table with its schema.
    """

    session: DuckDBPyConnection

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterable[Result]:
        """Return the result of `work` for each item, done side by side."""
        with ThreadPoolExecutor() as pool:
            return list(pool.map(work, items))

    def collect(self, query: str) -> DuckDBPyRelation:
        """Run a query whose result fits on one machine."""
        return self.session.sql(query)

    def to_check(self, query: str) -> Rows:
        """Return a query's rows in the form in which expectations can run on them."""
        return self.session.sql(query)

    def take_over(self, store: Store) -> None:
        """Make the readouts that another engine stored ready for this one."""

    def read_files(
        self,
        store: Store,
        reader: FileReader,
        groups: list[Opened],
        advance: Callable[[int], None],
    ) -> None:
        """Store the rows of the files, and call `advance` with the number that are done."""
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
        """Create the view `raw.readouts`, from queries of the store's table and of its files."""
        if files := store.readout_files():
            self.session.execute(
                f"create view raw.readout_files as {parquet_rows(files)} "
                "union all by name (from store.readouts limit 0)"
            )
        query = f"{in_table} union all {in_files}" if files else in_table
        self.session.execute(f"create view raw.readouts as {query}")
