"""Run SQL on Spark over the tables that the driver's warehouse knows of.

The warehouse holds the small tables itself, and for the others says where their rows lie or, for a
view, what its query is. Spark learns of each when a query first names it.
"""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from uuid import uuid4

import pyarrow.parquet as pq
from duckdb import DuckDBPyConnection, DuckDBPyRelation
from pyspark.sql import DataFrame

from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.source import path_list
from wearhouse.ingest.store import Store
from wearhouse.spark.cluster import Cluster
from wearhouse.steps.spark_files import current_rows, files_of

_NAME = re.compile(r"\b(main|raw|meta)\.(\w+)")
_MOST_CELLS_TO_BROADCAST = 10_000_000
_CHANGES_DURING_A_RUN = "meta.touched"


def as_spark_view(query: str) -> str:
    """What stands for a Spark view in the warehouse."""
    return f"select {literal(query)} as spark_sql"


class Catalogue:
    """Shows the warehouse's tables and views to Spark, as queries come to need them."""

    def __init__(self, cluster: Cluster, store: Store, execute: Callable[[str], object]) -> None:
        """`execute` sends a statement through dbt-spark."""
        self.cluster, self.store, self._execute = cluster, store, execute
        self._known: set[str] = set()

    @property
    def session(self) -> DuckDBPyConnection:
        """Return the connection to the warehouse."""
        return self.store.session

    def forget(self) -> None:
        """Forget what Spark has been shown, since it may have changed."""
        self._known.clear()

    def frame(self, query: str) -> DataFrame:
        """Return a query on the warehouse's relations as a Spark DataFrame."""
        return self.cluster.spark.sql(self._resolved(query))

    def write(self, query: str, options: str = "") -> Path:
        """Gives a new folder of Parquet files. Spark moves them there once all are whole."""
        name, resolved = f"t{uuid4().hex}", self._resolved(query)
        self._execute(f"create table {name} using parquet {options} as {resolved}")
        return self.cluster.tables / name

    def collect(self, query: str) -> str:
        """A query for the warehouse that gives the same rows, until the results are published."""
        files = path_list(self.write(query).glob("*.parquet"))
        return f"select * from read_parquet({files}, hive_partitioning = false)"

    def _resolved(self, query: str) -> str:
        """Temporary views have no schema."""
        _ = self.cluster.spark
        query = re.sub(r"(?m)^-- depends_on: .*", "", query)
        for name in dict.fromkeys(found[0] for found in _NAME.finditer(query)):
            if name not in self._known or name == _CHANGES_DURING_A_RUN:
                self._introduce(name, name.replace(".", "__"))
                self._known.add(name)
        return _NAME.sub(r"\1__\2", query)

    def _introduce(self, name: str, view: str) -> None:
        model = name.removeprefix("main.")
        if name == "raw.readout_files":
            self._stored_readouts().createOrReplaceTempView(view)
        elif (table := self.session.table(name)).columns == ["spark_sql"]:
            query = self._resolved(table.fetchall()[0][0])
            self._execute(f"create or replace temporary view {view} as {query}")
        elif files := files_of(self.store, model):
            current = self._copy_of(self.session.sql(current_rows(model)))
            rows = self._read(files).join(current, ["asset_id", "batch"], "semi")
            rows.drop("batch").createOrReplaceTempView(view)
        else:
            self._copy_of(table).createOrReplaceTempView(view)

    def _stored_readouts(self) -> DataFrame:
        """An early file lacks the cells that later ones brought."""
        files = self.store.readout_files()
        self.cluster.size_partitions_for(sum(file.stat().st_size for file in files))
        empty = self._copy_of(self.session.sql("from store.readouts limit 0"))
        return self._read(files, like=empty) if files else empty

    def _copy_of(self, rows: DuckDBPyRelation) -> DataFrame:
        path = self.cluster.scratch_folder() / "rows.parquet"
        rows.to_parquet(str(path))
        shape, copy = pq.read_metadata(path), self._read([path])
        is_small = shape.num_rows * shape.num_columns <= _MOST_CELLS_TO_BROADCAST
        return copy.hint("broadcast") if is_small else copy

    def _read(self, files: Iterable[Path], like: DataFrame | None = None) -> DataFrame:
        reader = self.cluster.spark.read
        reader = reader if like is None else reader.schema(like.schema)
        return reader.parquet(*(f"file:{file}" for file in files))
