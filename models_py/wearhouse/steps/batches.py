"""Stream readouts out of DuckDB in batches of whole assets, which is what bounds memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from wearhouse.hazard.windows import ReadBatches
from wearhouse.steps.run import Run

_CELLS_PER_BATCH = 8_000_000
_KEYS = ("asset_id", "readout_number", "number_in_life", "split", "filled_signals")


def batch_reader(
    readouts: DuckDBPyRelation,
    slices: Callable[[pa.Array | None, int], Iterable[str]],
    threads: int,
) -> ReadBatches:
    """Return a function that reads columns of the readouts, with their window index.

    `slices` gives SQL conditions for the wanted assets, from the width of their rows.
    """
    index = [name for name in readouts.columns if name.startswith("window_start_")]

    def read(columns: Sequence[str], assets: pa.Array | None) -> Iterator[pa.Table]:
        wanted = dict.fromkeys([*_KEYS, *index, *columns])
        # Counted twice, since a slice is in DuckDB's memory and then in Python's.
        for condition in slices(assets, 2 * len(wanted)):
            rows = _in_order(readouts.filter(condition).select(*wanted), threads)
            # Of one size, so that batches that are worked on side by side end together.
            batches = len(rows) * len(wanted) // _CELLS_PER_BATCH + 1
            yield from whole_assets(rows.to_batches(len(rows) // batches + 1))
            del rows
        pa.default_memory_pool().release_unused()

    return read


def _in_order(readouts: DuckDBPyRelation, threads: int) -> pa.Table:
    """Sort in Arrow: DuckDB hands over sorted rows on one thread, in twice the time."""
    rows = readouts.to_arrow_table()
    order = pc.sort_indices(rows, [("asset_id", "ascending"), ("readout_number", "ascending")])
    columns = dict(zip(rows.column_names, rows.columns, strict=True))
    del rows
    names = list(columns)
    with ThreadPoolExecutor(threads) as pool:
        return pa.table(list(pool.map(lambda name: columns.pop(name).take(order), names)), names)


def asset_slices(
    run: Run, assets: DuckDBPyRelation, wanted: pa.Array | None, width: int
) -> Iterator[str]:
    """Yield SQL conditions for runs of assets that fit in memory. Each holds until the next.

    Where most assets are wanted, the runs take in the others too.
    """
    session, fleet = run.session, assets.select("asset_id, readouts").to_arrow_table()
    chosen = fleet if wanted is None else fleet.filter(pc.is_in(fleet["asset_id"], wanted))
    is_sparse, rows_at_once = 2 * len(chosen) < len(fleet), run["cells_in_memory"] // width + 1
    session.register("sliced", chosen if is_sparse else fleet)
    slices = session.sql(
        f"select min(asset_id), max(asset_id), list(asset_id) filter ({is_sparse}) "
        f"from {run.schema('meta')}.in_slices(sliced, {rows_at_once}, {len(fleet) + 1}) "
        "group by slice order by slice"
    ).fetchall()
    session.unregister("sliced")
    for bounds in slices:
        for name, value in zip(("first_asset", "last_asset", "assets"), bounds, strict=True):
            session.execute(f"set variable {name} = ?", [value])
        condition = "asset_id between getvariable('first_asset') and getvariable('last_asset')"
        yield condition + " and asset_id in getvariable('assets')" * is_sparse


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
