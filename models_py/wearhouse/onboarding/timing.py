"""Propose horizons and a resampling step from how often assets report and how long they last."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from wearhouse.onboarding.histories import History
from wearhouse.settings.durations import SECONDS, Unit, in_words

_ROUND_COUNTS: dict[Unit, tuple[int, ...]] = {
    "seconds": (1, 5, 15, 30),
    "minutes": (1, 5, 15, 30),
    "hours": (1, 2, 4, 8, 12),
    "days": (1, 3, 7, 14, 30, 60, 90, 180),
}
_CALENDAR_STEPS = [n * SECONDS[unit] for unit, counts in _ROUND_COUNTS.items() for n in counts]
_NUMBER_STEPS = [float(f"{n}e{power}") for power in range(-6, 13) for n in (1, 2, 5)]
_HORIZONS = 3
# The longest horizon is at most this share of a life, so that most readouts are healthy ones.
_SHARE_OF_LIFE = 0.25
_LONGEST_WINDOW = 48
_WORTH_RESAMPLING = 4
_SIGNALS_TO_TIME = 20


@dataclass(frozen=True)
class Timing:
    """How often assets report and how long they last: in seconds, or the time's own unit."""

    is_calendar: bool
    cadence: float
    life: float
    is_staggered: bool
    """Whether signals are mostly read at times of their own."""

    @classmethod
    def of(cls, rows: pd.DataFrame, signals: Sequence[History], is_calendar: bool) -> "Timing":
        """Measure the median gap between readouts, and the median life.

        With too few failures to tell, the length of a history stands for that of a life.
        """
        readings = [s.rows[s.values.notna()] for s in signals[:_SIGNALS_TO_TIME]]
        gaps = pd.Series([_median_gap(own) for own in readings], dtype=float).dropna()
        cadence = float(gaps.min()) if len(gaps) else _median_gap(rows)
        times = rows.groupby("asset")["time"]
        starts = rows.groupby(["asset", "next_failure"], as_index=False)["time"].min()
        failed = (starts["next_failure"] - starts["time"]).median()
        life = (
            failed if len(starts) >= _HORIZONS and failed else (times.max() - times.min()).median()
        )
        times_read = len(rows.drop_duplicates(["asset", "time"]))
        is_staggered = 2 * max(map(len, readings)) <= times_read
        return cls(is_calendar, cadence, float(life), is_staggered)

    @property
    def horizons(self) -> list[float]:
        """Up to three round horizons, from one readout's gap to a quarter of a life."""
        visible = [step for step in self._steps if step >= 0.9 * self.cadence] or [self.cadence]
        fitting = [step for step in visible if step <= _SHARE_OF_LIFE * self.life]
        return fitting[-_HORIZONS:] or visible[:1]

    def resample(self, horizons: Sequence[float]) -> float | None:
        """Return a resampling step if readouts are staggered or too dense for the windows."""
        least = max(max(horizons) / _LONGEST_WINDOW, 0.9 * self.cadence)
        step = min([step for step in self._steps if step >= least] + [min(horizons)])
        return step if self.is_staggered or step >= _WORTH_RESAMPLING * self.cadence else None

    def spelled(self, span: float) -> str | float:
        """Round a span and write it as the settings take it, such as `7 days`."""
        if not self.is_calendar:
            rounded = float(f"{span:.3g}")
            return int(rounded) if rounded.is_integer() else rounded
        fitting = [unit for unit in _ROUND_COUNTS if span >= 0.99 * SECONDS[unit]]
        unit = fitting[-1] if fitting else "seconds"
        return in_words(float(f"{span / SECONDS[unit]:.3g}"), unit)

    @property
    def _steps(self) -> Sequence[float]:
        return _CALENDAR_STEPS if self.is_calendar else _NUMBER_STEPS


def _median_gap(rows: pd.DataFrame) -> float:
    gaps = rows.groupby("asset")["time"].diff()
    return float(gaps[gaps > 0].median())
