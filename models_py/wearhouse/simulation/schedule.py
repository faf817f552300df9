"""When vehicles report."""

from dataclasses import dataclass

import numpy as np

from wearhouse.helpers.arrays import Floats, Integers
from wearhouse.simulation.parameters import TICKS_PER_STEP, Profile, evaluate, to_ticks

_FEWEST_READOUTS = 3
_MOST_READOUTS = 303


@dataclass(frozen=True)
class Schedule:
    """The readouts of a batch of vehicles, by vehicle and then by time."""

    ids: Integers
    # Per readout: the position of its vehicle in `ids`, and its age.
    owner: Integers
    tick: Integers

    @property
    def first_rows(self) -> Integers:
        """The position of each vehicle's first readout."""
        return np.searchsorted(self.owner, np.arange(len(self.ids)))

    @property
    def time_step(self) -> Floats:
        """The vehicle's age at each readout, in time steps."""
        return self.tick / TICKS_PER_STEP

    @property
    def elapsed(self) -> Floats:
        """Time steps since the vehicle's previous readout, or since it was new."""
        elapsed = np.diff(self.time_step, prepend=0)
        elapsed[self.first_rows] = self.time_step[self.first_rows]
        return elapsed


def draw_schedule(
    profile: Profile, ids: Integers, last_ticks: Integers, random: np.random.Generator
) -> Schedule:
    """Draw readout times backwards from the last, so that no gap betrays the class."""
    cadence = evaluate(profile.cadence_quantiles, random.random((len(ids), 1)))
    gaps = evaluate(profile.gap_quantiles, random.random((len(ids), _MOST_READOUTS)))
    gap_ticks = np.clip(to_ticks(cadence * gaps), 1, last_ticks[:, None] // _FEWEST_READOUTS)
    gap_ticks[:, 0] = 0
    ticks = (last_ticks[:, None] - gap_ticks.cumsum(axis=1))[:, ::-1]
    owner, position = np.nonzero(ticks > 0)
    return Schedule(ids, owner, ticks[owner, position])
