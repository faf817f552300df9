"""What goes wrong in recording: missing values, counter resets and outliers."""

import numpy as np

from wearhouse.helpers.arrays import Floats
from wearhouse.simulation.schedule import Schedule

# How a variable's missing readouts divide among three causes.
_FOR_LIFE, _LEADING, _SPORADIC = 0.3, 0.2, 0.5
# A leading gap covers up to this share of a history, and half of that on average.
_LONGEST_LEADING_SHARE = 0.3
_OUTLIER_LOG10_RANGE = (7.0, 10.54)


def draw_outage_ranks(schedule: Schedule, random: np.random.Generator) -> Floats:
    """Rank one control unit's readouts so that about a share p of them ranks under a small p."""
    for_life, leading, extent = random.random((3, len(schedule.ids)))[:, schedule.owner]
    position = np.arange(len(schedule.owner)) - schedule.first_rows[schedule.owner]
    progress = position / np.bincount(schedule.owner)[schedule.owner]
    is_early = progress < extent * _LONGEST_LEADING_SHARE
    return np.minimum.reduce(
        [
            for_life / _FOR_LIFE,
            np.where(is_early, leading * _LONGEST_LEADING_SHARE / 2 / _LEADING, np.inf),
            random.random(len(position)) / _SPORADIC,
        ]
    )


def add_resets(
    totals: Floats, schedule: Schedule, rate: float, random: np.random.Generator
) -> None:
    """Restart all columns of a counter from zero at a few readouts."""
    for rows in _draw_remainders(schedule, rate, random):
        totals[:, rows] -= totals[:, rows][:, :1].copy()


def add_outliers(
    totals: Floats, schedule: Schedule, rate: float, random: np.random.Generator
) -> None:
    """Add an absurd jump, which stays in the totals, to about half of the columns."""
    for rows in _draw_remainders(schedule, rate, random):
        jumps = 10 ** random.uniform(*_OUTLIER_LOG10_RANGE, len(totals))
        totals[:, rows] += (jumps * random.integers(2, size=len(totals)))[:, None]


def _draw_remainders(schedule: Schedule, rate: float, random: np.random.Generator) -> list[slice]:
    """Pick readouts at this rate, each with the rest of its vehicle's history."""
    starts = np.flatnonzero(random.random(len(schedule.owner)) < rate)
    stops = np.searchsorted(schedule.owner, schedule.owner[starts], side="right")
    return [slice(start, stop) for start, stop in zip(starts, stops, strict=True)]
