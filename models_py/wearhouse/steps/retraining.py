"""Whether a run trains a new model."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.settings.retraining import RetrainSettings
from wearhouse.steps.registry import Version, Versions

OTHER_COLUMNS = "columns or splits changed"


@dataclass(frozen=True)
class Situation:
    is_refresh: bool
    recipe: str
    inputs: str
    failures: int
    drift_since: Callable[[Version], float]
    """How far the signal that has moved most has moved, in interquartile ranges."""


def drift(then: pa.Table | None, now: pa.Table) -> float:
    """Both have a row for each signal, with its `number`, `median` and `spread`."""
    if then is None or then["number"] != now["number"]:
        return 0
    shifts = pc.divide(pc.abs(pc.subtract(now["median"], then["median"])), then["spread"])
    return pc.max(shifts.filter(pc.greater(then["spread"], 0))).as_py() or 0


def version_due(
    versions: Versions, now: Situation, policy: RetrainSettings, unfitness: str | None
) -> Version | None:
    """The row of the version to train, if any. `unfitness`: why the deployed one cannot score."""
    reason = _reason(versions, now, policy, unfitness)
    return Version(versions.kind, reason, now.recipe, now.inputs, now.failures) if reason else None


def reason_by_policy(
    policy: RetrainSettings, age: timedelta, new_failures: int, moved: Callable[[], float]
) -> str | None:
    """Why the settings call for a new model, given what has happened since the last training."""
    if policy.model_age is not None and age >= timedelta(days=policy.model_age):
        return f"the model was {age.days} days old"
    if policy.new_failures and new_failures >= policy.new_failures:
        return f"{new_failures:,} new failures"
    if policy.drift and (shift := moved()) >= policy.drift:
        return f"drift of {shift:.2g} interquartile ranges"
    return None


def _reason(
    versions: Versions, now: Situation, policy: RetrainSettings, unfitness: str | None
) -> str | None:
    if not (known := versions.all):
        return "first model"
    # Counted from the last attempt, or a refused model would be trained again in every refresh.
    last, deployed = known[-1], versions.deployed
    is_tried = (last.recipe, last.inputs) == (now.recipe, now.inputs)
    if is_tried and last.status == "candidate":
        return None
    if not deployed:
        return "first model"
    if unfitness or deployed.recipe != now.recipe:
        return unfitness or "settings changed"
    if is_tried:
        return None
    if not now.is_refresh:
        return "build"
    age = datetime.now(UTC) - last.trained_at
    return reason_by_policy(
        policy, age, now.failures - last.failures, partial(now.drift_since, last)
    )
