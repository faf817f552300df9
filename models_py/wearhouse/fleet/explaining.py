"""Why the model scores an asset as it does, and what it leans on overall."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from wearhouse import progress
from wearhouse.fleet import schemas
from wearhouse.fleet.boosting import Inputs, in_interval
from wearhouse.fleet.contributions import Contributions
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.model import Model, score_inputs
from wearhouse.fleet.trees import Trees

_REASONS = 3
_ROWS_AT_ONCE = 20_000
# Less than this on the log-odds, about 5% on the risk, is no reason.
_LEAST_CONTRIBUTION = 0.05


@dataclass(frozen=True)
class _Input:
    subject: str
    measure: str
    categories: list[str] | None = None


def score_with_reasons(fleet: Fleet, moments: pa.Table, stored: pa.Table) -> pa.Table:
    """Only the moments that are `is_latest` get reasons."""
    model, is_latest = Model.from_table(stored), moments["is_latest"].to_numpy()
    inputs = model.trees.inputs(fleet, moments, model.scales)
    scores = score_inputs(model, fleet, moments, inputs)
    contributions = Contributions(model.trees.boosters[0])
    advance = progress.counter("Reasons", len(moments))

    def explain(start: int) -> pa.Array:
        rows = slice(start, start + _ROWS_AT_ONCE)
        found = _give_reasons(fleet, model.trees, contributions, inputs[rows][is_latest[rows]])
        listed = [next(found) if is_wanted else [] for is_wanted in is_latest[rows]]
        advance(len(listed))
        return pa.array(listed, pa.list_(schemas.REASON))

    with ThreadPoolExecutor(fleet.settings.thread_count) as pool:
        reasons = list(pool.map(explain, range(0, len(moments), _ROWS_AT_ONCE)))
    return pa.table([*scores.columns, pa.chunked_array(reasons)], schema=schemas.EXPLAINED)


def _give_reasons(
    fleet: Fleet, trees: Trees, contributions: Contributions, inputs: Inputs
) -> Iterator[list[tuple[Any, ...]]]:
    """For each row, the signals whose features' SHAP values raise its hazard most."""
    described, usual = _describe(trees, fleet), trees.usual_values
    # Wear shows first in the interval that is furthest off.
    furthest = in_interval(inputs, len(fleet.settings.fleet.horizons) - 1)
    shap = contributions.of(furthest)[:, : len(described)]
    subjects = np.array([entry.subject for entry in described])
    groups = [np.flatnonzero(subjects == subject) for subject in np.unique(subjects)]
    totals = np.column_stack([shap[:, columns].sum(axis=1) for columns in groups])
    strongest = np.column_stack([columns[shap[:, columns].argmax(axis=1)] for columns in groups])

    ranked = np.argsort(-totals, axis=1, kind="stable")[:, :_REASONS]
    columns = np.take_along_axis(strongest, ranked, 1)
    leading = columns, np.take_along_axis(inputs, columns, 1), np.take_along_axis(totals, ranked, 1)
    for own in zip(*(part.tolist() for part in leading), strict=True):
        yield [
            (rank, described[n].subject, _sentence(described[n], value, usual[n]), contribution)
            for rank, (n, value, contribution) in enumerate(zip(*own, strict=True), 1)
            if contribution >= _LEAST_CONTRIBUTION
        ]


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
    if math.isnan(value):
        return f"{subject} is {'unknown or rare' if entry.categories else 'unknown'}"
    if entry.categories:
        return f"{subject} is {entry.categories[int(value)]}"
    is_unusual = not math.isnan(usual) and _number(usual) != _number(value)
    return f"{subject} is {_number(value)}" + f" (usually {_number(usual)})" * is_unusual


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
