"""Why the model scores an asset as it does, and what it leans on overall."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wearhouse.fleet import schemas
from wearhouse.fleet.boosting import in_interval, predict
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.model import Model
from wearhouse.fleet.trees import Trees

_REASONS = 3
# Less than this on the log-odds, about 5% on the risk, is no reason.
_LEAST_CONTRIBUTION = 0.05


@dataclass(frozen=True)
class _Input:
    subject: str
    measure: str
    categories: list[str] | None = None


def give_reasons(fleet: Fleet, moments: pa.Table, stored: pa.Table) -> pa.Table:
    """The signals whose features' SHAP values raise each asset's hazard most."""
    model = Model.from_table(stored)
    trees, described = model.trees, _describe(model.trees, fleet)
    inputs = trees.inputs(fleet, moments, model.scales)
    # Wear shows first in the interval that is furthest off.
    furthest = in_interval(inputs, len(fleet.settings.fleet.horizons) - 1)
    threads = fleet.settings.thread_count
    shap = predict(trees.boosters[0], furthest, threads, pred_contrib=True)[:, : len(described)]
    subjects = np.array([entry.subject for entry in described])
    groups = [np.flatnonzero(subjects == subject) for subject in np.unique(subjects)]
    totals = np.column_stack([shap[:, columns].sum(axis=1) for columns in groups])
    strongest = np.column_stack([columns[shap[:, columns].argmax(axis=1)] for columns in groups])

    rows = []
    ranked = np.argsort(-totals, axis=1, kind="stable")[:, :_REASONS]
    for moment, asset in enumerate(moments["asset_id"].to_pylist()):
        for rank, group in enumerate(ranked[moment], 1):
            if (contribution := totals[moment, group]) >= _LEAST_CONTRIBUTION:
                column = strongest[moment, group]
                entry, value = described[column], float(inputs[moment, column])
                reason = _sentence(entry, value, trees.usual_values[column])
                rows.append((asset, rank, entry.subject, reason, contribution))
    columns = list(zip(*rows, strict=True)) or [()] * len(schemas.REASONS)
    return pa.table(columns, schema=schemas.REASONS)


def rank_inputs(fleet: Fleet, stored: pa.Table) -> pa.Table:
    trees = Model.from_table(stored).trees
    described = _describe(trees, fleet)
    hazard, life = (
        booster.feature_importance("gain")[: len(described)] for booster in trees.boosters
    )
    shares = [gain / (gain.sum() or 1) for gain in (hazard, life)]
    words = [entry.subject for entry in described], [entry.measure for entry in described]
    return pa.table([*words, *shares], schema=schemas.IMPORTANCE)


def _describe(trees: Trees, fleet: Fleet) -> list[_Input]:
    names = {row["column_name"]: row["name"] for row in fleet.input_columns.to_pylist()}
    standardised = trees.conditions.gauges if trees.conditions else []
    unit = ", in standard deviations for its operating condition,"
    return [_Input(names[a.column], "value", a.categories) for a in trees.attributes] + [
        _Input(feature.subject, feature.in_words + unit * (feature.series in standardised))
        for feature in trees.features
    ]


def _sentence(entry: _Input, value: float, usual: float) -> str:
    is_plain = entry.measure in ("value", "latest value")
    subject = entry.subject if is_plain else f"{entry.subject}: {entry.measure}"
    if np.isnan(value):
        return f"{subject} is {'unknown or rare' if entry.categories else 'unknown'}"
    if entry.categories:
        return f"{subject} is {entry.categories[int(value)]}"
    return f"{subject} is {_number(value)}" + (
        "" if np.isnan(usual) else f" (usually {_number(usual)})"
    )


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
