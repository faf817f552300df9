"""Stream readouts out of DuckDB in batches of whole assets, which is what bounds memory."""

from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from wearhouse.fleet.windows import ReadBatches

_CELLS_PER_BATCH = 8_000_000


def batch_reader(readouts: DuckDBPyRelation) -> ReadBatches:
    def read(columns: Sequence[str]) -> Iterator[pa.Table]:
        wanted = dict.fromkeys(["asset_id", "readout_number", "split", "filled_signals", *columns])
        ordered = readouts.select(*wanted).order("asset_id, readout_number")
        return whole_assets(ordered.to_arrow_reader(_CELLS_PER_BATCH // len(wanted)))

    return read


def whole_assets(chunks: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Regroup chunks that are ordered by asset, so that no asset lies in two."""
    held: list[pa.RecordBatch] = []
    for chunk in chunks:
        assets = chunk["asset_id"]
        last_asset_starts = pc.index(assets, assets[-1]).as_py()
        if last_asset_starts:
            yield pa.Table.from_batches([*held, chunk.slice(0, last_asset_starts)])
            held = []
        held.append(chunk.slice(last_asset_starts))
    if held:
        yield pa.Table.from_batches(held)
