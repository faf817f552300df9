"""The steps of a replay: when each model would have been trained, and what it would have said."""

from datetime import timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyRelation

from wearhouse.errors import WearhouseError
from wearhouse.hazard import schemas
from wearhouse.hazard.cross_fitting import cross_fit
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.training import obstacle_to_training
from wearhouse.helpers import progress
from wearhouse.settings.durations import SECONDS
from wearhouse.steps.fleet import collected, in_order
from wearhouse.steps.retraining import drift, reason_by_policy
from wearhouse.steps.run import Run

_MOST_TRAININGS = 60


def plan_trainings(run: Run, situations: DuckDBPyRelation) -> pa.Table:
    """Return the first review, and each later one at which the settings call for a new model."""
    policy, unit_seconds = run.settings.retrain, run["unit_seconds"]
    reviews = (
        situations.aggregate("reviewed_at, max(failures)", "reviewed_at").order("1").fetchall()
    )
    signals = situations.order("number").to_arrow_table()

    def moved(then: float, now: float) -> float:
        return drift(*(signals.filter(pc.field("reviewed_at") == time) for time in (then, now)))

    trained = reviews[:1]
    for time, failures in reviews[1:]:
        then, known = trained[-1]
        age = timedelta(seconds=round((time - then) * (unit_seconds or SECONDS["days"])))
        if reason_by_policy(policy, age, failures - known, partial(moved, then, time)):
            trained.append((time, failures))
    if len(trained) > _MOST_TRAININGS:
        raise WearhouseError(
            f"By the settings under `retrain`, the replay would train {len(trained):,} models, and "
            f"the limit is {_MOST_TRAININGS}. Start later, or retrain less often."
        )
    rows = [{"cutoff": n, "known_until": time} for n, (time, _) in enumerate(trained, 1)]
    return pa.Table.from_pylist(rows, schemas.TRAININGS)


def score_replay(
    run: Run,
    fleet: Fleet,
    trainings: DuckDBPyRelation,
    points: DuckDBPyRelation,
    reviews: DuckDBPyRelation,
) -> pa.Table:
    """Train each of the replay's models, and score its earlier reviews and its own."""
    cutoffs = trainings.select("cutoff").order("cutoff").fetchall()
    tables, parts = (collected(run, points), in_order(reviews)), []
    advance = progress.counter("Models", len(cutoffs))
    for (cutoff,) in cutoffs:
        learned, scored = (table.filter(pc.field("cutoff") == cutoff) for table in tables)
        if obstacle := obstacle_to_training(learned, fleet.settings.fleet.horizons[-1]):
            raise WearhouseError(f"The replay has to start later. At its start: {obstacle}")
        parts.append(cross_fit(fleet, learned, scored).reviews)
        advance(1)
    return pa.concat_tables(parts)
