"""Hand the symbolic study's steps their inputs, or skip them when nothing is planned."""

from pkgutil import resolve_name

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.steps.context import settings_from, study_store
from wearhouse.studies.symbolic_ensembles import schemas
from wearhouse.studies.symbolic_ensembles.study import Study

# Named and not imported, so that a plain build does not load the engine.
_STEPS = {
    "draws": ("formulas:search_formulas", schemas.DRAWS),
    "forests": ("forests:fit_forests", schemas.FORESTS),
    "tallies": ("tallies:tally_scores", schemas.TALLIES),
}


def run_step(
    session: DuckDBPyConnection,
    step: str,
    settings: DuckDBPyRelation,
    plan: DuckDBPyRelation,
    variables: DuckDBPyRelation,
    columns: DuckDBPyRelation,
    *inputs: DuckDBPyRelation,
) -> pa.Table:
    function, schema = _STEPS[step]
    planned = plan.order("all").to_arrow_table()
    if not len(planned):
        return schema.empty_table()
    names = columns.filter("role in ('input', 'derived')").order("variable").select("name")
    study = Study(
        settings_from(settings),
        study_store(session, settings, "ensembles"),
        planned,
        variables.order("draw, variables").to_arrow_table(),
        [name for (name,) in names.fetchall()],
    )
    tables = [relation.to_arrow_table() for relation in inputs]
    return resolve_name(f"wearhouse.studies.symbolic_ensembles.{function}")(study, *tables)
