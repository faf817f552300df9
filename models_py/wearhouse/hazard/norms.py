"""What healthy assets look like, in a few measures that a mechanic can check."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.hazard.attributes import encode_attributes
from wearhouse.hazard.boosting import Inputs
from wearhouse.hazard.candidates import AGE, EARLY_LIFE, Feature
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.selection import balanced_rows
from wearhouse.hazard.signals import Signal
from wearhouse.hazard.survival import count_lives
from wearhouse.hazard.trees import Trees
from wearhouse.helpers.arrays import Flags, Floats

_SAMPLE_ROWS = 20_000
_USUAL = 0.05, 0.95
_USUAL_AGES = 0, 0.5
_LEAST_LIFT = 1.5
"""How many times as often as the fleet a category must fail, to be given as a reason."""
_FEWEST_FAILED_ASSETS = 5


@dataclass(frozen=True)
class Norm:
    """The range that a measure keeps to in healthy assets."""

    feature: Feature
    measure: str
    low: float
    high: float
    warns_below: bool
    warns_above: bool
    noise: float
    """What rounding errors can amount to."""

    def excess(self, values: Floats) -> Floats:
        """Return how far each value is out of range on a side that warns, in range widths."""
        beyond = np.fmax(
            (values - self.high) * self.warns_above, (self.low - values) * self.warns_below
        )
        return np.where(beyond > self.noise, beyond / ((self.high - self.low) or 1e-30), 0)


@dataclass(frozen=True)
class Norms:
    """The healthy ranges of the signals, and the attribute values that fail more often."""

    measures: list[Norm]
    """Of each subject, the plainest comes first."""
    lifts: list[list[float]]
    """[attribute, category]: its rate of failures over the fleet's, or 0 if that says little."""


def learn_norms(fleet: Fleet, points: pa.Table, trees: Trees, meters: list[Signal]) -> Norms:
    """Learn the healthy ranges of the signals that the trees use, and the attributes' lifts.

    A healthy readout has no repair within the horizons.
    """
    time_left, horizon = points["time_left"].to_numpy(), fleet.settings.fleet.horizons[-1]
    is_near = points["was_repaired"].to_numpy() & (time_left <= horizon)
    known = np.flatnonzero(is_near | (time_left >= horizon))
    rows = known[balanced_rows(is_near[known], _SAMPLE_ROWS, fleet.settings.seed)]

    used = {feature.subject for feature in trees.features}
    measures = [(AGE, "age")]
    for signal in fleet.signals:
        measures += _measures(signal, signal in meters) if signal.name in used else []
    features = [feature for feature, _ in measures]
    sample = points.take(rows)
    measured = fleet.features(sample, features, trees.conditions)
    values = in_full_windows(measured, features, sample["number_in_life"].to_numpy()).T
    # A warning may show for long before a failure, or only just before it.
    is_nearest = is_near & (time_left <= fleet.settings.fleet.interval_ends[0])
    before = [(own[rows], count_lives(sample.filter(own[rows]))) for own in (is_near, is_nearest)]
    norms: list[Norm] = []
    sizes: dict[str, float] = {}
    for (feature, measure), own in zip(measures, values, strict=True):
        size = sizes.setdefault(feature.subject, np.abs(np.nan_to_num(own)).max())
        norms += _norm(feature, measure, own, ~is_near[rows], before, 1e-12 * size)
    return Norms(norms, _lifts(fleet, points.take(known), is_near[known], trees))


def in_full_windows(values: Inputs, features: list[Feature], readouts: NDArray[Any]) -> Floats:
    """Set [point, measure] values to NaN where the life has too few `readouts` for them."""
    needed = [own.window_size + EARLY_LIFE * (own.idea == "drift") for own in features]
    return np.where(readouts[:, None] >= needed, values.astype(float), np.nan)


def _measures(signal: Signal, is_meter: bool) -> list[tuple[Feature, str]]:
    name, level = signal.name, signal.level
    if signal.is_counter:
        total = Feature("levels", name, signal.rise if is_meter else level)
        return [
            (total, "total in this life" if is_meter else "value"),
            (Feature("windows", name, signal.rate, "mean", 4), "rate over the last 4 readouts"),
            (Feature("windows", name, signal.rate, "mean", 16), "rate over the last 16 readouts"),
        ]
    spread = Feature("windows", name, level, "standard_deviation", 8)
    return [
        (Feature("levels", name, level), "value"),
        (Feature("windows", name, level, "mean", 8), "average of the last 8 readouts"),
        (Feature("drift", name, level, "mean", 8), "change since early in this life"),
        (spread, "standard deviation of the last 8 readouts"),
    ]


def _norm(
    feature: Feature,
    measure: str,
    values: Floats,
    is_healthy: Flags,
    before: list[tuple[Flags, int]],
    noise: float,
) -> Iterator[Norm]:
    """The measure's norm, if leaving it on either side goes with failures.

    `before` has groups of the readouts that came before a failure, each with its number of lives.
    """
    is_known = ~np.isnan(values)
    if not (is_healthy & is_known).any():
        return
    shares = _USUAL_AGES if feature == AGE else _USUAL
    low, high = np.quantile(values[is_healthy & is_known], shares, method="nearest").tolist()

    def warns(is_out: Flags) -> bool:
        """Twice as common before failures as in health, and by more than chance."""
        usual = is_out[is_healthy & is_known].mean()
        return any(
            is_out[rows & is_known].mean() - usual
            > max(min(usual, 0.15), 3 * np.sqrt(usual * (1 - usual) / lives))
            for rows, lives in before
            if (rows & is_known).any()
        )

    below, above = warns(values < low - noise), warns(values > high + noise)
    if below or above:
        yield Norm(feature, measure, low, high, below, above, noise)


def _lifts(fleet: Fleet, points: pa.Table, is_near: Flags, trees: Trees) -> list[list[float]]:
    weight = points["weight"].to_numpy()
    codes = encode_attributes(trees.attributes, fleet.assets, points).T

    def lift(attribute: int, category: int) -> float:
        failed = points["asset_id"].filter(is_near & (codes[attribute] == category))
        if len(failed.unique()) < _FEWEST_FAILED_ASSETS:
            return 0
        own = np.average(is_near, weights=weight * (codes[attribute] == category))
        ratio = own / np.average(is_near, weights=weight)
        return float(ratio) if ratio >= _LEAST_LIFT else 0

    return [
        [lift(place, category) for category in range(len(attribute.categories or []))]
        for place, attribute in enumerate(trees.attributes)
    ]
