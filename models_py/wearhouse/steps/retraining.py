"""Decide whether a run trains a new model."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.settings.retraining import RetrainSettings
from wearhouse.steps.registry import Registry

OTHER_COLUMNS = "columns or splits changed"
TRAINING_IS_DUE = "Not published: this refresh leaves out the training stage, which is due."


def drift(then: pa.Table | None, now: pa.Table) -> float:
    """Return how far the median that has moved most has moved, in its earlier spreads."""
    if then is None or then["number"] != now["number"]:
        return 0
    shifts = pc.divide(pc.abs(pc.subtract(now["median"], then["median"])), then["spread"])
    return pc.max(shifts.filter(pc.greater(then["spread"], 0))).as_py() or 0


def reason_by_policy(
    policy: RetrainSettings, age: timedelta, new_failures: int, moved: Callable[[], float]
) -> str | None:
    """Return why the settings call for a new model, from what followed the last training."""
    if policy.model_age is not None and age >= timedelta(days=policy.model_age):
        return f"the model was {age.days} days old"
    if policy.new_failures and new_failures >= policy.new_failures:
        return f"{new_failures:,} new failures"
    if policy.drift and (shift := moved()) >= policy.drift:
        return f"drift of {shift:.2g} interquartile ranges"
    return None


def reason_to_train(
    registry: Registry,
    policy: RetrainSettings | None,
    keys: tuple[str, str],
    *,
    unfitness: str | None,
    failures: int,
    summaries: pa.Table,
) -> str | None:
    """Return why a new version is due, or None.

    A refresh has a `policy`; a build has none, and trains on any change. `keys` are those of the
    settings and of the inputs, and `unfitness` is why the deployed version cannot score.
    """
    if not (known := registry.all):
        return "first model"
    # Counted from the last attempt, or a refused model would be trained again in every refresh.
    last, deployed = known[-1], registry.deployed
    is_tried = (last.settings_key, last.inputs_key) == keys
    if is_tried and last.status == "candidate":
        return None
    if not deployed:
        return "first model"
    if unfitness or deployed.settings_key != keys[0]:
        return unfitness or "settings changed"
    if is_tried:
        return None
    if not policy:
        return "build"
    age = datetime.now(UTC) - last.trained_at
    moved = partial(drift, registry.part(last, "signals"), summaries)
    return reason_by_policy(policy, age, failures - last.failures, moved)
