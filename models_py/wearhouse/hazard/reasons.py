"""Why an asset's risk is raised, in terms that can be checked on the asset.

A signal is a reason only if the trees raise the risk for it, and one of its measures has also left
the range of healthy assets.
"""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa

from wearhouse.hazard import schemas
from wearhouse.hazard.boosting import Inputs, in_interval
from wearhouse.hazard.candidates import AGE
from wearhouse.hazard.contributions import Contributions
from wearhouse.hazard.model import Model
from wearhouse.hazard.norms import Norm
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.trees import Outputs
from wearhouse.helpers import progress
from wearhouse.helpers.arrays import Floats, list_column

Reason = dict[str, Any]
_REASONS = 3
_ROWS_AT_ONCE = 20_000
# Less than this on the log-odds, about a fifth on the risk, is no reason.
_LEAST_CONTRIBUTION = 0.2
_LEAST_SHARE_OF_THE_FIRST = 0.1
# Past this many widths of the usual range, the plainest measure will do.
_CLEAR_EXCESS = 0.2


def score_with_reasons(fleet: Fleet, points: pa.Table, model: Model) -> pa.Table:
    """Compute the trees' outputs and up to three reasons at each scoring point."""
    inputs, measured = model.inputs_and_measures(fleet, points, model.norms.measures)
    outputs = model.trees.outputs(inputs, fleet.settings)
    explainer = _Explainer(fleet, model, Contributions(model.trees.boosters[0]))
    advance = progress.counter("Reasons", len(points))

    def explain(start: int) -> pa.Array:
        rows = slice(start, start + _ROWS_AT_ONCE)
        reasons = explainer.reasons(inputs[rows], outputs[rows], measured[rows])
        advance(len(reasons))
        return pa.array(reasons, pa.list_(schemas.REASON))

    with ThreadPoolExecutor(fleet.settings.thread_count) as pool:
        reasons = pa.chunked_array(pool.map(explain, range(0, len(points), _ROWS_AT_ONCE)))
    keys = points["asset_id"], points["readout_number"]
    return pa.table([*keys, list_column(outputs.values), reasons], schema=schemas.SCORES)


def _ranked(reasons: list[Reason]) -> list[Reason]:
    strongest = sorted(reasons, key=lambda reason: -reason["log_odds"])[:_REASONS]
    return [reason | {"rank": rank} for rank, reason in enumerate(strongest, 1)]


@dataclass(frozen=True)
class _Explainer:
    fleet: Fleet
    model: Model
    contributions: Contributions

    def reasons(self, inputs: Inputs, outputs: Outputs, measured: Floats) -> list[list[Reason]]:
        """Each row's reasons, strongest first. `measured` is [row, norm]."""
        subjects = np.array(self.model.trees.subjects(self.fleet))
        likeliest = in_interval(inputs, outputs.hazard_logits.argmax(axis=1))
        shap = self.contributions.of(likeliest)[:, : len(subjects)]
        totals = {name: shap[:, subjects == name].sum(axis=1) for name in sorted(set(subjects))}
        strongest = np.max(list(totals.values()), axis=0)
        least = np.maximum(_LEAST_CONTRIBUTION, _LEAST_SHARE_OF_THE_FIRST * strongest)

        found: list[list[Reason]] = [[] for _ in inputs]
        for subject, total in totals.items():
            rows = np.flatnonzero(total >= least)
            candidates = self._unusual(subject, rows, measured), self._prone(subject, rows, inputs)
            for row, reason in chain(*candidates):
                found[row].append(reason | {"signal": subject, "log_odds": total[row]})
        return list(map(_ranked, found))

    def _unusual(
        self, subject: str, rows: np.ndarray, measured: Floats
    ) -> Iterator[tuple[int, Reason]]:
        """Yield a reason for each row in which a measure of the subject is out of range."""
        own = [
            (n, norm)
            for n, norm in enumerate(self.model.norms.measures)
            if norm.feature.subject == subject
        ]
        if not own:
            return
        excess = np.array([norm.excess(measured[rows, n]) for n, norm in own])
        is_out, best = excess.any(axis=0), np.minimum(excess, _CLEAR_EXCESS).argmax(axis=0)
        for row, place in zip(rows[is_out].tolist(), best[is_out].tolist(), strict=True):
            column, norm = own[place]
            value = float(measured[row, column])
            if sentence := self._sentence(norm, value):
                facts = {"value": value, "usual_low": norm.low, "usual_high": norm.high}
                yield row, facts | {"reason": sentence, "measure": norm.measure}

    def _prone(
        self, subject: str, rows: np.ndarray, inputs: Inputs
    ) -> Iterator[tuple[int, Reason]]:
        """Yield a reason for each row in which the subject is an attribute that fails often."""
        trees = self.model.trees
        column = trees.subjects(self.fleet).index(subject)
        if column >= len(trees.attributes):
            return
        for code, category in enumerate(trees.attributes[column].categories or []):
            if lift := self.model.norms.lifts[column][code]:
                sentence = (
                    f"{subject} is {category}: these fail {lift:.1f} times as often as the fleet"
                )
                for row in rows[inputs[rows, column] == code].tolist():
                    yield row, {"reason": sentence}

    def _sentence(self, norm: Norm, value: float) -> str | None:
        """Word a reason. None if the value, once rounded, is no different from the usual."""
        size = (norm.high - norm.low) or abs(value - norm.high)
        decimals = max(0, 1 - math.floor(math.log10(size)))
        if all(float(number).is_integer() for number in (value, norm.low, norm.high)):
            decimals = 0
        own, low, high = (
            f"{round(x, decimals) + 0.0:,.{decimals}f}" for x in (value, norm.low, norm.high)
        )
        if own in (low, high):
            return None
        feature, conditions = norm.feature, self.model.trees.conditions
        unit = self.fleet.settings.fleet.time_unit or ("days" if self.fleet.is_dated else "")
        if feature == AGE:
            return f"age in this life is {own}{unit and ' '}{unit} (the median is {high})"
        if feature.series.startswith("rate"):
            own += f" per {unit.removesuffix('s') or 'unit of time'}"
        elif conditions and feature.series in conditions.gauges:
            own += " standard deviations for its operating condition"
        subject = feature.subject + f": {norm.measure}" * (norm.measure != "value")
        return f"{subject} is {own} (usually {low if low == high else f'{low} to {high}'})"
