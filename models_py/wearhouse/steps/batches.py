"""Stream readouts out of DuckDB in batches of whole assets, which is what bounds memory."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.hazard.windows import ReadBatches

_CELLS_PER_BATCH = 8_000_000
_KEYS = ("asset_id", "readout_number", "number_in_life", "split", "filled_signals")


def batch_reader(session: DuckDBPyConnection, readouts: DuckDBPyRelation) -> ReadBatches:
    """The readouts are a view, worked out for a slice of the assets and the wanted columns."""

    def read(columns: Sequence[str], assets: pa.Array | None) -> Iterator[pa.Table]:
        wanted = dict.fromkeys([*_KEYS, *columns])
        ((threads,),) = session.sql("select current_setting('threads')").fetchall()
        # Counted twice, since a slice is in DuckDB's memory and then in Python's.
        for condition in asset_slices(session, assets, 2 * len(wanted)):
            rows = _in_order(readouts.filter(condition).select(*wanted), threads)
            # Of one size, so that batches that are worked on side by side end together.
            batches = len(rows) * len(wanted) // _CELLS_PER_BATCH + 1
            yield from whole_assets(rows.to_batches(len(rows) // batches + 1))
            del rows
        pa.default_memory_pool().release_unused()

    return read


def _in_order(readouts: DuckDBPyRelation, threads: int) -> pa.Table:
    """DuckDB hands over sorted rows on one thread, in twice the time."""
    rows = readouts.to_arrow_table()
    order = pc.sort_indices(rows, [("asset_id", "ascending"), ("readout_number", "ascending")])
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    del rows
    names = list(columns)
    with ThreadPoolExecutor(threads) as pool:
        return pa.table(list(pool.map(lambda name: columns.pop(name).take(order), names)), names)


def asset_slices(session: DuckDBPyConnection, wanted: pa.Array | None, width: int) -> Iterator[str]:
    """SQL conditions for runs of assets that can be sorted in memory. Each holds until the next.

    Where most assets are wanted, the runs take in the others too.
    """
    ((cells,),) = session.sql("select cells_in_memory from settings").fetchall()
    fleet = session.sql("select asset_id, readouts from int_assets order by 1").to_arrow_table()
    chosen = fleet if wanted is None else fleet.filter(pc.is_in(fleet["asset_id"], wanted))
    is_sparse = 2 * len(chosen) < len(fleet)
    assets = chosen if is_sparse else fleet
    slice_of = assets["readouts"].to_numpy().cumsum() * width // cells
    for number in np.unique(slice_of):
        ids = assets["asset_id"].filter(slice_of == number)
        session.execute("set variable first_asset = ?", [ids[0].as_py()])
        session.execute("set variable last_asset = ?", [ids[-1].as_py()])
        condition = "asset_id between getvariable('first_asset') and getvariable('last_asset')"
        if is_sparse:
            session.execute("set variable assets = ?", [ids.to_pylist()])
            condition += " and asset_id in getvariable('assets')"
        yield condition


def whole_assets(chunks: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """Regroup chunks that are ordered by asset, so that no asset lies in two."""
    held: list[pa.RecordBatch] = []
    for chunk in filter(len, chunks):
        last = held[-1]["asset_id"][-1] if held else None
        new_asset_starts = pc.index(pc.not_equal(chunk["asset_id"], last), True).as_py()
        if new_asset_starts >= 0:
            yield pa.Table.from_batches([*held, chunk.slice(0, new_asset_starts)])
            held = []
        held.append(chunk.slice(max(new_asset_starts, 0)))
    if held:
        yield pa.Table.from_batches(held)
