"""What Python models ask of an engine, done by Spark."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.breaches import Breaches
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.ingest.engine import Item, Result
from wearhouse.ingest.file_reader import FileReader, Opened
from wearhouse.ingest.store import Store
from wearhouse.spark.catalogue import Catalogue, as_spark_view
from wearhouse.spark.loading import move_readouts_to_files, read_readouts
from wearhouse.spark.spread_fleet import SparkFleet
from wearhouse.spark.tasks import as_task, result_of
from wearhouse.steps.engine import StepEngine


@dataclass(frozen=True)
class SparkEngine(StepEngine):
    """Sends the work that is the size of the readouts to the cluster."""

    catalogue: Catalogue
    is_spread = True

    def map(self, work: Callable[[Item], Result], items: Sequence[Item]) -> Iterable[Result]:
        cores = self.catalogue.cluster.spark.sparkContext.defaultParallelism
        size = len(items) // (4 * cores) + 1
        shares = (items[start : start + size] for start in range(0, len(items), size))
        results = self.catalogue.cluster.map(lambda share: list(map(work, share)), shares)
        return [result for share in results for result in share]

    def collect(self, query: str) -> DuckDBPyRelation:
        return self.session.sql(self.catalogue.collect(query))

    def to_check(self, query: str) -> "_SparkRows":
        return _SparkRows(self, query)

    def take_over(self, store: Store) -> None:
        move_readouts_to_files(store)

    def read_files(
        self, store: Store, reader: FileReader, groups: list[Opened], advance: Callable[[int], None]
    ) -> None:
        if reader.source.role == "readouts":
            read_readouts(self.catalogue.cluster, store, reader, groups, advance)
        else:
            super().read_files(store, reader, groups, advance)

    def expose_readouts(self, store: Store, in_table: str, in_files: str) -> None:
        self.catalogue.forget()
        self.session.execute(f"create view raw.readouts as {as_spark_view(in_files)}")

    def spread(self, fleet: Fleet) -> Fleet:
        return SparkFleet(**vars(fleet), cluster=self.catalogue.cluster, store=self.catalogue.store)


@dataclass(frozen=True)
class _SparkRows:
    engine: SparkEngine
    query: str

    @cached_property
    def columns(self) -> list[str]:
        return self.engine.catalogue.frame(self.query).columns

    def collect(self, columns: list[str]) -> DuckDBPyRelation:
        return self.engine.collect(self._only(columns))

    def in_parts(
        self, columns: list[str], work: Callable[[DuckDBPyRelation], Breaches]
    ) -> list[Breaches]:
        def examine(batches: list[pa.RecordBatch]) -> Breaches:
            with duckdb.connect(config={"threads": 1}) as session:
                return work(session.from_arrow(pa.Table.from_batches(batches)))

        task = as_task(examine, self.engine.catalogue.cluster.scratch_folder())

        def of_partition(stream: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
            if batches := list(stream):
                yield pa.record_batch({"result": [task(batches)]})

        rows = self.engine.catalogue.frame(self._only(columns)).repartition("asset_id")
        return [
            result_of(name) for (name,) in rows.mapInArrow(of_partition, "result string").collect()
        ]

    def _only(self, columns: list[str]) -> str:
        return f"select {', '.join(columns)} from ({self.query})"
