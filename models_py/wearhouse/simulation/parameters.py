"""What describes a simulated fleet. Times are in time steps unless a name says ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from wearhouse.helpers.arrays import Floats, Integers

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = ("train", "validation", "test")

# Time is counted in whole ticks, so that no class boundary depends on float error.
TICKS_PER_STEP = 5

# The knots of a piecewise linear function.
Curve = Mapping[float, float]


def evaluate(curve: Curve, points: Floats) -> Floats:
    """Interpolate between the knots, and stay level beyond them."""
    return np.interp(points, list(curve), list(curve.values()))


def to_ticks(steps: Floats) -> Integers:
    """Round time steps to whole ticks."""
    return np.rint(steps * TICKS_PER_STEP).astype(np.int64)


@dataclass(frozen=True)
class Variable:
    """A counter, a gauge, or a histogram of counters."""

    name: str
    # One per column: the median rate of a counter, or the median level of a gauge.
    medians: tuple[float, ...]
    # One per column: the standard deviation of the logarithm between vehicles.
    spreads: tuple[float, ...]
    is_gauge: bool = False
    # A histogram whose total is this multiple of that counter.
    tied_to: tuple[str, float] | None = None
    # Log hazard per standard deviation of the last column's rate.
    hazard_slope: float = 0.0
    # Relative rise of the last column by the time of a repair.
    warning: float = 0.0
    # Relative noise of a gauge reading, or of a counter's increment over one time step.
    noise: float = 0.5
    decimals: int = 0
    missing_share: float = 0.0
    # Variables that one control unit reports go missing together.
    control_unit: int = 0
    outliers_per_readout: float = 0.0
    split_scales: Mapping[Split, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Attribute:
    """A specification: each category has a frequency and a repair rate, both relative."""

    name: str
    categories: Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class Profile:
    """Every parameter of a fleet."""

    variables: tuple[Variable, ...]
    attributes: tuple[Attribute, ...]
    # SCANIA writes a lone counter as `171_0`; the sample writes `engine_hours`.
    numbers_lone_columns: bool
    # Validation and test together.
    labelled_share: float

    # Cumulative probability to value.
    planned_study_quantiles: Curve
    gap_quantiles: Curve
    cadence_quantiles: Curve

    # Age to cumulative hazard, for a vehicle of relative hazard 1.
    cumulative_hazard: Curve
    # The power to which the attributes' repair rates enter the hazard.
    attribute_strength: float
    # Spread of the log of how hard a vehicle works, which scales all its counters.
    usage_spread: float
    # How long before a repair the warning starts to rise.
    warning_period: float
    resets_per_readout: float

    # Age at repair to the chance that a labelled history is cut within the horizon of it.
    near_cut_chance: Curve
    # The shares of classes 1 to 4 among such cuts.
    near_cut_class_mix: tuple[float, float, float, float]

    def columns_of(self, variable: Variable) -> list[str]:
        """Return a variable's column names: one for each bin of a histogram."""
        if len(variable.medians) == 1 and not self.numbers_lone_columns:
            return [variable.name]
        return [f"{variable.name}_{index}" for index in range(len(variable.medians))]
