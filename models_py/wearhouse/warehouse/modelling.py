"""Hand the deployed model's steps their inputs, and keep their results while those hold."""

from collections.abc import Callable, Mapping

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.fleet import explaining, model, schemas
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.warehouse.batches import batch_reader
from wearhouse.warehouse.context import settings_from, study_store

Step = Callable[..., Mapping[str, pa.Table]]
_STEPS: dict[str, tuple[Step, pa.Schema]] = {
    "model": (model.train, schemas.MODEL),
    "held_out": (model.train, schemas.HELD_OUT),
    "scores": (lambda *inputs: {"scores": model.score(*inputs)}, schemas.SCORES),
    "reasons": (lambda *inputs: {"reasons": explaining.give_reasons(*inputs)}, schemas.REASONS),
    "importance": (
        lambda *inputs: {"importance": explaining.rank_inputs(*inputs)},
        schemas.IMPORTANCE,
    ),
}


def run_step(
    session: DuckDBPyConnection,
    step: str,
    settings: DuckDBPyRelation,
    readouts: DuckDBPyRelation,
    assets: DuckDBPyRelation,
    input_columns: DuckDBPyRelation,
    *inputs: DuckDBPyRelation,
) -> pa.Table:
    """No step sees a price, so a change of prices finds every result kept."""
    function, schema = _STEPS[step]
    values = settings_from(settings)
    if not values.fleet.train:
        return schema.empty_table()
    store = study_store(session, settings, "model")
    if step not in store:
        tables = [table.order("all").to_arrow_table() for table in (assets, input_columns, *inputs)]
        fleet = Fleet(values, batch_reader(readouts), *tables[:2])
        for name, table in function(fleet, *tables[2:]).items():
            store.keep_table(name, table)
    return store.table(step)
