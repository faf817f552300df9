"""A fleet whose features and scores are worked out in Spark's tasks, one for each file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.hazard.candidates import Feature
from wearhouse.hazard.conditions import Conditions
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.scales import Scales
from wearhouse.helpers.tables import definition_of
from wearhouse.ingest.engine import Result
from wearhouse.ingest.formats.source import path_list
from wearhouse.ingest.store import Store
from wearhouse.steps.batches import batch_reader
from wearhouse.steps.spark_files import DECUMULATED

if TYPE_CHECKING:
    from wearhouse.spark.cluster import Cluster

_ROWS_BY_FILE = f"""
    select file, list(row order by row) as rows from asked join meta.files using (asset_id)
    where model = '{DECUMULATED}' group by file order by file
"""


@dataclass(frozen=True)
class SparkFleet(Fleet):
    """A fleet whose features are computed on the cluster, file by file."""

    cluster: "Cluster"
    store: Store

    def features(
        self,
        points: pa.Table,
        features: Sequence[Feature],
        conditions: Conditions | None = None,
        scales: Scales | None = None,
    ) -> NDArray[np.float32]:
        work = partial(Fleet.features, features=features, conditions=conditions, scales=scales)
        out = np.empty((len(points), len(features)), np.float32)
        for rows, values in self._by_file(work, points):
            out[rows] = values
        return out

    def apply(self, work: Callable[[Fleet, pa.Table], pa.Table], points: pa.Table) -> pa.Table:
        return pa.concat_tables(part for _, part in self._by_file(work, points))

    def _by_file(
        self, work: Callable[[Fleet, pa.Table], Result], points: pa.Table
    ) -> Iterator[tuple[NDArray[np.int64], Result]]:
        """Each result comes with the rows of the points that it is for."""
        session = self.store.session
        asked = pa.table({"asset_id": points["asset_id"], "row": np.arange(len(points))})
        session.register("asked", asked)
        files = session.sql(_ROWS_BY_FILE).to_arrow_table()
        session.unregister("asked")
        rows_by_file = [rows.values.to_numpy() for rows in files["rows"]]
        settings = self.settings.model_copy(update={"threads": 1})
        prepared = definition_of(session, "int_readouts_prepared")

        def parts() -> Iterator[tuple[Fleet, pa.Table]]:
            places = pc.index_in(points["asset_id"], self.assets["asset_id"]).to_numpy()
            for file, rows in zip(files["file"].to_pylist(), rows_by_file, strict=True):
                assets = self.assets.take(np.unique(places[rows]))
                read = partial(_read, self.store.folder / file, prepared, assets)
                part = Fleet(settings, read, assets, self.input_columns, self.is_dated)
                yield part, points.take(rows)

        results = self.cluster.map(lambda part: work(*part), parts())
        return zip(rows_by_file, results, strict=True)


def _read(
    file: Path, prepared: str, assets: pa.Table, columns: Sequence[str], wanted: pa.Array | None
) -> Iterator[pa.Table]:
    """From a warehouse of one file, with the same view on it as the driver's has on all."""
    with duckdb.connect(config={"threads": 1}) as session:
        session.register("int_assets", assets)
        session.execute(
            f"create view {DECUMULATED} as from read_parquet({path_list([file])}, "
            "hive_partitioning = false) semi join int_assets using (asset_id); "
            f"create view int_readouts_prepared as {prepared}"
        )
        read = batch_reader(session.table("int_readouts_prepared"), lambda *_: ["true"], threads=1)
        yield from read(columns, wanted)
