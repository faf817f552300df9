"""What healthy assets look like, in a few measures that a mechanic can check."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wearhouse.fleet.attributes import encode_attributes
from wearhouse.fleet.candidates import AGE, Feature
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.selection import balanced_rows
from wearhouse.fleet.signals import Signal
from wearhouse.fleet.survival import Flags
from wearhouse.fleet.trees import Trees
from wearhouse.fleet.windows import Floats

_SAMPLE_ROWS = 20_000
_USUAL = 0.05, 0.95
_USUAL_AGES = 0, 0.75
# A value is a warning only if it is this much more common before a failure than elsewhere.
_LEAST_LIFT = 1.5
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
        """How far each value lies outside, on a side that warns, in widths of the range."""
        beyond = np.fmax(
            (values - self.high) * self.warns_above, (self.low - values) * self.warns_below
        )
        return np.where(beyond > self.noise, beyond / ((self.high - self.low) or 1e-30), 0)


@dataclass(frozen=True)
class Norms:
    measures: list[Norm]
    """Of each subject, the plainest comes first."""
    lifts: list[list[float]]
    """[attribute, category]: its rate of failures over the fleet's, or 0 if that says little."""


def learn_norms(fleet: Fleet, moments: pa.Table, trees: Trees, meters: list[Signal]) -> Norms:
    """For the signals that the trees use. A healthy readout has no repair within the horizons."""
    time_left, horizon = moments["time_left"].to_numpy(), fleet.settings.fleet.horizons[-1]
    is_near = moments["was_repaired"].to_numpy() & (time_left <= horizon)
    known = np.flatnonzero(is_near | (time_left >= horizon))
    rows = known[balanced_rows(is_near[known], _SAMPLE_ROWS, fleet.settings.seed)]

    used = {feature.subject for feature in trees.features}
    measures = [(AGE, "age")]
    for signal in fleet.signals:
        measures += _measures(signal, signal in meters) if signal.name in used else []
    features = [feature for feature, _ in measures]
    values = fleet.features(moments.take(rows), features, trees.conditions).T.astype(float)
    norms: list[Norm] = []
    sizes: dict[str, float] = {}
    for (feature, measure), own in zip(measures, values, strict=True):
        size = sizes.setdefault(feature.subject, np.abs(np.nan_to_num(own)).max())
        norms += _norm(feature, measure, own, is_near[rows], 1e-12 * size)
    return Norms(norms, _lifts(fleet, moments.take(known), is_near[known], trees))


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
    feature: Feature, measure: str, values: Floats, is_near: Flags, noise: float
) -> Iterator[Norm]:
    """The measure's norm, if leaving it on either side goes with failures."""
    near, healthy = (values[rows & ~np.isnan(values)] for rows in (is_near, ~is_near))
    if not (len(near) and len(healthy)):
        return
    shares = _USUAL_AGES if feature == AGE else _USUAL
    low, high = np.quantile(healthy, shares, method="nearest").tolist()
    below = (near < low - noise).mean() > _LEAST_LIFT * (healthy < low - noise).mean()
    above = (near > high + noise).mean() > _LEAST_LIFT * (healthy > high + noise).mean()
    if below or above:
        yield Norm(feature, measure, low, high, bool(below), bool(above), noise)


def _lifts(fleet: Fleet, moments: pa.Table, is_near: Flags, trees: Trees) -> list[list[float]]:
    weight = moments["weight"].to_numpy()
    failed = moments.filter(is_near)["asset_id"].unique()
    codes, failed_codes = (
        encode_attributes(trees.attributes, fleet.assets, ids).T
        for ids in (moments["asset_id"], failed)
    )

    def lift(attribute: int, category: int) -> float:
        if (failed_codes[attribute] == category).sum() < _FEWEST_FAILED_ASSETS:
            return 0
        own = np.average(is_near, weights=weight * (codes[attribute] == category))
        ratio = own / np.average(is_near, weights=weight)
        return float(ratio) if ratio >= _LEAST_LIFT else 0

    return [
        [lift(place, category) for category in range(len(attribute.categories or []))]
        for place, attribute in enumerate(trees.attributes)
    ]
