"""Hand the comparison's steps their inputs, or skip them when nothing is planned."""

from pkgutil import resolve_name

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.steps.batches import batch_reader
from wearhouse.steps.context import run_mode, settings_from, study_store
from wearhouse.studies.cost_comparison import schemas
from wearhouse.studies.cost_comparison.plan import plan_fits
from wearhouse.studies.cost_comparison.study import Study

# Named and not imported, so that a plain build does not load the classifiers.
_STEPS = {
    "signals": ("pruning:prune_signals", schemas.SIGNALS),
    "importances": ("importance:rank_features", schemas.IMPORTANCES),
    "fold_counts": ("search:cross_validate", schemas.FOLD_COUNTS),
    "scores": ("scoring:score_best", schemas.SCORES),
}


def comparison_plan(session: DuckDBPyConnection, settings: DuckDBPyRelation) -> pa.Table:
    # What an earlier run left cannot be a `ref`: it lies downstream of the plan.
    exists = "select 1 from duckdb_tables() where table_name = 'comparison_decisions'"
    current = []
    if session.sql(exists).fetchall():
        current = session.sql(
            "select distinct model from comparison_decisions "
            "where fingerprint = (select comparison_fingerprint from settings)"
        ).fetchall()
    is_comparing = run_mode(session) == "compare"
    return plan_fits(settings_from(settings), is_comparing, [name for (name,) in current])


def run_step(
    session: DuckDBPyConnection,
    step: str,
    settings: DuckDBPyRelation,
    plan: DuckDBPyRelation,
    windows: DuckDBPyRelation,
    readouts: DuckDBPyRelation,
    *inputs: DuckDBPyRelation,
) -> pa.Table:
    function, schema = _STEPS[step]
    planned = plan.order("all").to_arrow_table()
    if not len(planned):
        return schema.empty_table()
    store = study_store(session, settings, "comparison")
    ordered = windows.order("purpose, asset_id, readout_number, window_size").to_arrow_table()
    study = Study(settings_from(settings), store, batch_reader(session, readouts), planned, ordered)
    tables = [relation.to_arrow_table() for relation in inputs]
    return resolve_name(f"wearhouse.studies.cost_comparison.{function}")(study, *tables)
