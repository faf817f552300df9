"""Hand the methods a prepared fleet, and other relations, as Arrow tables."""

from functools import partial

import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.windows import ReadBatches
from wearhouse.steps.batches import asset_slices, batch_reader
from wearhouse.steps.run import Run


def read_fleet(
    run: Run, readouts: DuckDBPyRelation, assets: DuckDBPyRelation, columns: DuckDBPyRelation
) -> Fleet:
    """Return the fleet of these prepared readouts, assets and input columns."""
    fleet = Fleet(
        run.settings,
        reader_of(run, readouts, assets),
        assets.order("asset_id").to_arrow_table(),
        in_order(columns),
        is_dated=bool(run["calendar_seconds"]),
    )
    return run.engine.spread(fleet)


def reader_of(run: Run, readouts: DuckDBPyRelation, assets: DuckDBPyRelation) -> ReadBatches:
    """Return a function that reads the readouts a slice of the assets at a time."""
    return batch_reader(readouts, partial(asset_slices, run, assets), run.settings.thread_count)


def in_order(rows: DuckDBPyRelation) -> pa.Table:
    """Return the rows in an order that does not vary from run to run."""
    return rows.order("all").to_arrow_table()


def collected(run: Run, rows: DuckDBPyRelation) -> pa.Table:
    """Return in that order the rows of a view that Spark may have to work out."""
    return in_order(run.engine.collect(rows.sql_query()))
