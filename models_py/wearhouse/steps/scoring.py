"""The steps that score with the deployed fleet model."""

from functools import partial

import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.hazard import schemas
from wearhouse.hazard.benchmark import score_cuts
from wearhouse.hazard.bootstrap import resample_costs
from wearhouse.hazard.model import Model, read_off
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.reasons import score_with_reasons
from wearhouse.hazard.trees import Outputs
from wearhouse.hazard.trends import score_trends
from wearhouse.helpers.arrays import list_column, matrix
from wearhouse.steps.registry import SCORING_PART
from wearhouse.steps.run import Run

_CURVES_AT_ONCE = 100_000


def score_latest(fleet: Fleet, points: DuckDBPyRelation, deployed: DuckDBPyRelation) -> pa.Table:
    """Return the trees' outputs and the reasons at assets' latest readouts."""
    if not len(wanted := _in_order(points)):
        return schemas.SCORES.empty_table()
    return fleet.apply(partial(score_with_reasons, model=_model(deployed)), wanted)


def draw_curves(run: Run, reviews: DuckDBPyRelation, deployed: DuckDBPyRelation) -> pa.Table:
    """Return each asset's survival curve, from the trees' outputs and the time since then."""
    scored = reviews.order("asset_id").to_arrow_table()
    if not len(scored):
        return schemas.CURVES.empty_table()
    model, fleet, parts = _model(deployed), run.settings.fleet, []
    for start in range(0, len(scored), _CURVES_AT_ONCE):
        own = scored.slice(start, _CURVES_AT_ONCE)
        curves = model.curves(Outputs(matrix(own["outputs"])), own, fleet)
        # A deployed model of the comparison sets the risks, if it gives any.
        if own["probabilities"].null_count == 0:
            curves = curves.through(fleet.horizons, matrix(own["probabilities"]))
        whole = map(list_column, (curves.risks, curves.running_times))
        columns = [own["asset_id"], *read_off(curves, fleet).columns, *whole]
        parts.append(pa.table(columns, schema=schemas.CURVES))
    return pa.concat_tables(parts)


def score_recent(
    fleet: Fleet, points: DuckDBPyRelation, reasons: DuckDBPyRelation, deployed: DuckDBPyRelation
) -> pa.Table:
    """Return the risk and the measures behind the reasons, at assets' recent readouts."""
    if not len(wanted := _in_order(points)):
        return schemas.TRENDS.empty_table()
    cited = reasons.join(points, "asset_id", "semi").order("asset_id, rank").to_arrow_table()
    return fleet.apply(partial(score_trends, model=_model(deployed), reasons=cited), wanted)


def score_benchmark(run: Run, fleet: Fleet, points: DuckDBPyRelation) -> pa.Table:
    """Return class probabilities of validation and test assets."""
    if not len(wanted := _in_order(points)):
        return schemas.BENCHMARK.empty_table()
    return fleet.apply(partial(score_cuts, model=benchmarked_model(run, fleet)), wanted)


def benchmarked_model(run: Run, fleet: Fleet) -> Model:
    """Return the deployed model; or, if it learned from the test assets, its holdout model."""
    part = "holdout_model" if fleet.holds_out else SCORING_PART["fleet"]
    return Model.from_table(run.registry("fleet").deployed_part(part))


def resample(run: Run, cells: DuckDBPyRelation) -> pa.Table:
    """Return bootstrap resamples of each model's cost, from its priced confusion matrix."""
    return resample_costs(cells.to_arrow_table(), run.settings.seed)


def _model(deployed: DuckDBPyRelation) -> Model:
    return Model.from_table(deployed.to_arrow_table())


def _in_order(points: DuckDBPyRelation) -> pa.Table:
    return points.order("asset_id, readout_number").to_arrow_table()
