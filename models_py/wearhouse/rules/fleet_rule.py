"""A short rule over the deployed model's features, for a repair within the longest horizon."""

from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.hazard.boosting import Inputs
from wearhouse.hazard.model import Model
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.trees import Trees
from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.rules import schemas
from wearhouse.rules.examples import Examples
from wearhouse.rules.styles import QUICK
from wearhouse.rules.validation import CrossValidation
from wearhouse.rules.wording import Input, as_sql, as_text
from wearhouse.settings.snapshots import RuleSettings

_LIMITS = RuleSettings(max_nodes=24, max_rows=12_000)
_FEATURES = 24
_ROWS_PER_ASSET = 6
"""More of an asset's readouts would say little that is new."""


def train_rule(fleet: Fleet, points: pa.Table, model: Model) -> pa.Table:
    """Learn the fleet's best rule of each size, with its cross-validated saving.

    A rule either calls an asset in as one class, or leaves it.
    """
    settings = fleet.settings
    prices = np.array(settings.fleet.prices)
    points = points.filter(pc.field("actual_class").is_valid())
    actual, weight = points["actual_class"].to_numpy(), points["share_of_asset"].to_numpy()
    savings = prices[:, :1] - prices
    called_as = _best_class(savings, actual, weight * (actual > 0))
    saving = savings[actual, called_as]
    wanted = min(_ROWS_PER_ASSET * len(points["asset_id"].unique()), _LIMITS.max_rows)
    rows, stakes = _drawn(saving > 0, weight * abs(saving), wanted, settings.seed)
    if len(np.unique(saving[rows] > 0)) < 2:
        return schemas.FLEET_RULES.empty_table()

    sample, columns = points.take(rows), _most_used(model.trees)
    features = [model.trees.features[column] for column in columns]
    examples = Examples(
        fleet.features(sample, features, model.trees.conditions, model.scales).astype(np.float64),
        is_category=np.zeros(len(features), np.bool_),
        is_positive=saving[rows] > 0,
        weight=stakes,
        groups=np.unique(sample["asset_id"].to_numpy(), return_inverse=True)[1],
        alarm_price=1.0,
    )
    folds = sample["fold"].to_numpy()
    with ThreadPoolExecutor(settings.thread_count) as pool:
        choice = CrossValidation(examples, folds, _LIMITS, pool).choose_in(QUICK)

    names = feature_names(model.trees)
    inputs = [Input(names[column]) for column in columns]
    front = [
        {
            "formula": as_text(rule, inputs),
            "formula_sql": as_sql(rule, inputs),
            "nodes": rule.nodes,
            "is_chosen": place == choice.chosen,
            "predicted_class": _best_class(
                savings, actual[rows], rule.holds(examples.values) * stakes / abs(saving[rows])
            ),
            "cv_saving": examples.score(choice.held_out[place]),
        }
        for place, rule in enumerate(choice.front)
    ]
    return pa.Table.from_pylist(front, schemas.FLEET_RULES)


def apply_rule(rules: pa.Table, trees: Trees, points: pa.Table, inputs: Inputs) -> pa.Table:
    """Predict the chosen rule's class at each scoring point, from the trees' `inputs`."""
    chosen = rules.filter(rules["is_chosen"]).to_pylist()
    if not chosen:
        return schemas.RULE_DECISIONS.empty_table()
    values = inputs[:, len(trees.attributes) :].T.astype(np.float64)
    features = pa.table([pa.array(own, from_pandas=True) for own in values], feature_names(trees))
    with duckdb.connect(config={"threads": 1}) as session:
        holds = session.from_arrow(features).select(chosen[0]["formula_sql"]).to_arrow_table()[0]
    classes = pc.if_else(holds, chosen[0]["predicted_class"], 0)
    keys = points["asset_id"], points["readout_number"]
    return pa.table([*keys, classes], schema=schemas.RULE_DECISIONS)


def feature_names(trees: Trees) -> list[str]:
    """Return a distinct name for each feature, in brackets to stand apart in a formula."""
    standardised = trees.conditions.gauges if trees.conditions else []
    names: list[str] = []
    for feature in trees.features:
        unit = ", standardised" if feature.series in standardised else ""
        name = f"[{feature.subject}: {feature.in_words}{unit}]"
        while name.lower() in map(str.lower, names):
            name += "'"
        names.append(name)
    return names


def _most_used(trees: Trees) -> list[int]:
    gains = trees.boosters[0].feature_importance("gain")[len(trees.attributes) :]
    return sorted(np.argsort(-gains[: len(trees.features)], kind="stable")[:_FEATURES].tolist())


def _best_class(savings: Floats, actual: NDArray[np.integer], weight: Floats) -> int:
    """The class above 0 that saves most if predicted for all of these points."""
    totals = np.bincount(actual, weight, len(savings)) @ savings
    return 1 + int(totals[1:].argmax())


def _drawn(
    is_positive: Flags, stakes: Floats, count: int, seed: int
) -> tuple[NDArray[np.intp], Floats]:
    """About `count` rows in a random order, drawn by their stakes, and what they stand for."""
    totals = np.bincount(is_positive, stakes, 2).clip(1e-300)
    chance = (count / 2 * stakes / totals[is_positive.astype(np.intp)]).clip(max=1)
    random = np.random.default_rng(seed)
    rows = random.permutation(np.flatnonzero(random.random(len(stakes)) < chance))
    return rows, stakes[rows] / chance[rows]
