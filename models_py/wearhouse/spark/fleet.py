"""A fleet whose features and scores are worked out in Spark's tasks, one for each file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wearhouse.fleet.candidates import Feature
from wearhouse.fleet.conditions import Conditions
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.scales import Scales
from wearhouse.loading.store import Store
from wearhouse.warehouse.batches import _KEYS, whole_assets

if TYPE_CHECKING:
    from wearhouse.spark.cluster import Cluster

Result = TypeVar("Result")
_CELLS_PER_BATCH = 4_000_000


@dataclass(frozen=True)
class SparkFleet(Fleet):
    cluster: "Cluster"
    store: Store

    def features(
        self,
        moments: pa.Table,
        features: Sequence[Feature],
        conditions: Conditions | None = None,
        scales: Scales | None = None,
    ) -> NDArray[np.float32]:
        work = partial(Fleet.features, features=features, conditions=conditions, scales=scales)
        out = np.empty((len(moments), len(features)), np.float32)
        for rows, values in self._by_file(work, moments):
            out[rows] = values
        return out

    def apply(self, work: Callable[[Fleet, pa.Table], pa.Table], moments: pa.Table) -> pa.Table:
        return pa.concat_tables(part for _, part in self._by_file(work, moments))

    def _by_file(
        self, work: Callable[[Fleet, pa.Table], Result], moments: pa.Table
    ) -> Iterator[tuple[NDArray[np.int64], Result]]:
        """Each result comes with the rows of the moments that it is for."""
        asked = pa.table({"asset_id": moments["asset_id"], "row": np.arange(len(moments))})
        files = (
            self.store.session.from_arrow(asked)
            .query(
                "asked",
                "select file, list(row order by row) as rows from asked join meta.files "
                "using (asset_id) where model = 'int_readouts_prepared' group by file order by file",
            )
            .to_arrow_table()
        )
        rows_by_file = [rows.values.to_numpy() for rows in files["rows"]]
        settings = self.settings.model_copy(update={"threads": 1})

        def parts() -> Iterator[tuple[Fleet, pa.Table]]:
            places = pc.index_in(moments["asset_id"], self.assets["asset_id"]).to_numpy()
            for file, rows in zip(files["file"].to_pylist(), rows_by_file, strict=True):
                read = partial(_read, self.store.folder / file)
                assets = self.assets.take(np.unique(places[rows]))
                yield Fleet(settings, read, assets, self.input_columns), moments.take(rows)

        results = self.cluster.map(lambda part: work(*part), parts())
        return zip(rows_by_file, results, strict=True)


def _read(file: Path, columns: Sequence[str], assets: pa.Array | None) -> Iterator[pa.Table]:
    wanted = list(dict.fromkeys([*_KEYS, *columns]))
    rows = pq.ParquetFile(file).read(wanted, use_threads=False)
    rows = rows if assets is None else rows.filter(pc.is_in(rows["asset_id"], assets))
    rows = rows.sort_by([("asset_id", "ascending"), ("readout_number", "ascending")])
    return whole_assets(rows.to_batches(_CELLS_PER_BATCH // len(wanted)))
