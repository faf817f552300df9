"""The features that the deployed model may use: what each is made of, and how it reads in words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from wearhouse.features.calculators import Calculator, resolve_calculators
from wearhouse.hazard.signals import Signal
from wearhouse.hazard.windows import WindowFeature
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.fleet import FleetSettings

EARLY_LIFE = 32
"""The number of a life's first readouts, against which drift is measured."""
FIXED_WINDOWS = 1, 2, 4, 8, 16
"""The sizes that the window index needs under any settings: for levels, changes and reasons."""
_MEAN = Calculator.from_label("mean")
_IN_WORDS = {
    "mean": "average",
    "standard_deviation": "spread",
    "maximum": "peak",
    'linear_trend__attr_"slope"': "trend",
    "mean_change": "change",
}
_DERIVED_IN_WORDS = {
    "rise": "rise in this life",
    "steady": "time since it last changed",
    "changes": "number of changes in this life",
}


@dataclass(frozen=True)
class Feature:
    """One input of the model: a calculator over a window of one series."""

    idea: str
    """The group that `fleet.leave_out` knows it by."""
    subject: str
    """The user's name for the signal."""
    series: str
    calculator: str = "mean"
    window_size: int = 1

    @property
    def terms(self) -> list[WindowFeature]:
        """The window features that it is computed from: its own, and any to compare with."""
        own = WindowFeature(self.series, Calculator.from_label(self.calculator), self.window_size)
        is_rise = self.series.startswith("rise")
        others = {
            "lifetime_rates": [latest(self.series.replace("rise", "span") if is_rise else "age")],
            "drift": [WindowFeature(self.series, _MEAN, EARLY_LIFE, is_early=True)],
        }
        return [own, *others.get(self.idea, [])]

    def combine(self, terms: Floats) -> Floats:
        """Compute the feature from the values [term, point] of its `terms`."""
        if len(terms) == 1:
            return terms[0]
        if self.idea == "drift":
            return terms[0] - terms[1]
        level, age = terms
        return np.divide(level, age, out=np.full(len(age), np.nan), where=age > 0)

    @property
    def in_words(self) -> str:
        """What it measures, such as "average over the last 8 readouts"."""
        of_rate = " rate" if self.series.startswith("rate") else ""
        last = f"the last {self.window_size} readouts"
        statistic = _IN_WORDS.get(self.calculator, self.calculator.replace("_", " "))
        if self == READOUTS:
            return "number of readouts in this life"
        if self.idea == "lifetime_rates":
            return "lifetime rate"
        if derived := _DERIVED_IN_WORDS.get(self.series.rpartition("_")[0]):
            return derived
        if self.idea == "drift":
            return f"shift of its{of_rate or ' level'} since early life, over {last}"
        if self.window_size == 1:
            return f"latest{of_rate or ' value'}"
        return f"{statistic}{of_rate and ' of its rate'} over {last}"


AGE = Feature("age", "age", "age")
READOUTS = Feature("age", "age", "number_in_life")


def latest(series: str) -> WindowFeature:
    """Return the window feature for a series' latest value: the mean of one readout."""
    return WindowFeature(series, _MEAN, 1)


def candidate_features(
    signals: list[Signal],
    meters: Collection[Signal],
    restless: Collection[Signal],
    fleet: FleetSettings,
    *,
    is_dated: bool,
) -> list[Feature]:
    """List every feature to choose from. `clocks` finds the `meters` and the `restless`."""
    features = [
        AGE,
        READOUTS,
        *(
            Feature("cadence", "time between readouts", "elapsed", "mean", size)
            for size in sorted({1, fleet.window_sizes[0], fleet.window_sizes[-1]})
        ),
    ]
    for signal in signals:
        features += _of_signal(signal, signal in meters, is_dated, fleet)
        features += changes_of(signal) if signal not in restless else []
    return [feature for feature in features if feature.idea not in fleet.leave_out]


def changes_of(signal: Signal) -> list[Feature]:
    """Return two features: a signal's changes in this life, and the time since the last."""
    return [
        Feature("changes", signal.name, f"{kind}_{signal.number}") for kind in ("changes", "steady")
    ]


def _of_signal(
    signal: Signal, is_meter: bool, is_dated: bool, fleet: FleetSettings
) -> Iterator[Feature]:
    name, moving = signal.name, signal.rate if signal.is_counter else signal.level
    # A meter's own reading would tell the model the date.
    yield Feature("levels", name, signal.rise if is_meter else signal.level)
    if signal.is_counter:
        # With dates, a counter may have been running long before the age began.
        yield Feature("lifetime_rates", name, signal.rise if is_meter or is_dated else signal.level)
        yield Feature("windows", name, signal.rate)
    else:
        yield Feature("windows", name, signal.level, "mean_change", 2)
    for size in fleet.window_sizes:
        for calculator in resolve_calculators(fleet.features):
            yield Feature("windows", name, moving, calculator.label, size)
        if size < EARLY_LIFE:
            yield Feature("drift", name, moving, "mean", size)
