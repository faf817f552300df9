"""Survival curves, and all that is read off them: risks, remaining life and its interval."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wearhouse.helpers.arrays import Floats
from wearhouse.settings.fleet import FleetSettings

_INTERVAL = 0.1, 0.9
_FIRST_STEP = 1 / 4
"""As a share of the shortest horizon or review period."""
_GROWTH = 1.25
_LONGEST_STEP = 1 / 12
"""As a share of the whole curve."""


def curve_times(fleet: FleetSettings) -> Floats:
    """Return a curve's time grid: 0 to the cap, fine at first, through every horizon."""
    next_review = fleet.notice + fleet.review_period
    marks = sorted({0, *fleet.horizons, fleet.notice, next_review, fleet.life_cap})
    first, longest = _FIRST_STEP * fleet.interval_ends[0], _LONGEST_STEP * marks[-1]

    def step_after(time: float) -> float:
        return min(max(first, time * (_GROWTH - 1)), longest)

    times = [0.0]
    for mark in marks[1:]:
        while mark - times[-1] > 1.5 * step_after(times[-1]):
            times.append(times[-1] + step_after(times[-1]))
        times.append(mark)
    return np.array(times)


@dataclass(frozen=True)
class Curves:
    """Cumulative failure probabilities of several assets, on one time grid."""

    times: Floats
    risks: Floats
    """[curve, time]: the chance of a failure by then. It is linear in between."""

    @classmethod
    def of_hazards(cls, times: Floats, hazards: Floats) -> "Curves":
        """Build curves from the chance of a failure in each step, given survival until then."""
        return cls(times, np.c_[np.zeros(len(hazards)), 1 - np.cumprod(1 - hazards, axis=1)])

    @cached_property
    def running_times(self) -> Floats:
        """The expected time in service up to each time, as [curve, time]."""
        steps = np.diff(self.times) * (1 - (self.risks[:, 1:] + self.risks[:, :-1]) / 2)
        return np.c_[np.zeros(len(steps)), steps.cumsum(axis=1)]

    def through(self, horizons: list[float], probabilities: Floats) -> "Curves":
        """Stretch the curves between the horizons so that they give these probabilities."""
        places = self._places([0, *horizons])
        within = probabilities[:, ::-1].cumsum(axis=1).clip(0, 1)
        wanted = np.c_[np.zeros(len(within)), within]
        # The slope keeps a curve that has gone flat from being divided by nothing.
        own = self.risks + 1e-9 * self.times / self.times[-1]
        edges = np.c_[own[:, places], np.full(len(own), 1 + 2e-9)]
        band = (np.searchsorted(places, np.arange(len(self.times))) - 1).clip(0)
        share = (own - edges[:, band]) / np.diff(edges, axis=1)[:, band]
        return Curves(self.times, wanted[:, band] + share * np.diff(wanted, axis=1)[:, band])

    def class_probabilities(self, horizons: list[float]) -> Floats:
        """Return [curve, class] probabilities. Class 0 is no failure; the last is soonest."""
        within = self.risks[:, self._places([0, *horizons])]
        return np.c_[1 - within[:, -1], np.diff(within, axis=1)[:, ::-1]]

    def remaining_life(self, cap: float) -> tuple[Floats, Floats, Floats]:
        """Return the mean remaining life up to the cap, and the ends of its 80% interval.

        Where a slight chance pulls the mean out of the interval, the nearer end takes its place.
        """
        low, high = (np.minimum(self._time_at_risk(risk), cap) for risk in _INTERVAL)
        return self.running_times[:, self._places([cap])[0]].clip(low, high), low, high

    def hazards_of_waiting(self, notice: float, period: float) -> tuple[Floats, Floats]:
        """Return two rates of failure per unit of running time, from the notice on.

        First for a wait until the next review, and then for the wait of at least that long over
        which they are fewest: a risk that passes is worth sitting out.
        """
        start, end = self._places([notice, notice + period])
        failures = self.risks[:, end:] - self.risks[:, [start]]
        running = self.running_times[:, end:] - self.running_times[:, [start]]
        hazards = failures / running.clip(1e-12 * period)
        # What an asset would do if it outlasted the notice is no comfort if it likely will not.
        is_doomed = self.risks[:, start] > 0.5
        return hazards[:, 0], np.maximum(hazards.min(axis=1), is_doomed / period)

    def _places(self, times: list[float]) -> list[int]:
        return np.searchsorted(self.times, times).tolist()

    def _time_at_risk(self, risk: float) -> Floats:
        before = np.minimum((self.risks < risk).sum(axis=1), len(self.times) - 1) - 1
        low, high = (self.risks[np.arange(len(before)), before + step] for step in (0, 1))
        share = ((risk - low) / (high - low).clip(1e-300)).clip(0, 1)
        return np.where(
            share < 1,
            self.times[before] + share * np.diff(self.times)[before],
            self.times[before + 1],
        )
