"""Outcomes of readouts, some of them censored, as targets that a model can learn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Flags, Floats

_LEAST_IN_VIEW = 0.1


@dataclass(frozen=True)
class Outcomes:
    """The right-censored time to a repair after each readout, with a sample weight."""

    time_left: Floats
    """The time to the repair, or to when the asset was last seen running."""
    was_repaired: Flags
    weight: Floats

    @classmethod
    def of(cls, points: pa.Table) -> "Outcomes":
        """Read the outcomes from a table of training points."""
        return cls(*(points[name].to_numpy() for name in ("time_left", "was_repaired", "weight")))

    def __getitem__(self, rows: NDArray[np.generic]) -> "Outcomes":
        return Outcomes(self.time_left[rows], self.was_repaired[rows], self.weight[rows])

    def by_interval(self, ends: Sequence[float] | Floats) -> tuple[Flags, Flags]:
        """Return two [readout, interval] masks: the outcome is known, and it is a repair.

        A censored readout counts in each interval that it was seen to survive, and in no other.
        """
        time_left, was_repaired = self.time_left[:, None], self.was_repaired[:, None]
        is_reached = time_left > [-np.inf, *ends[:-1]]
        is_known = is_reached & (was_repaired | (time_left >= ends))
        return is_known, is_known & was_repaired & (time_left <= ends)

    def capped_life(self, cap: float) -> tuple[Floats, Floats]:
        """Return the remaining life up to the cap, and inverse censoring weights.

        A life censored before the cap weighs nothing. The others are weighted by their inverse
        Kaplan-Meier chance of staying in view (Robins and Rotnitzky, 1992), or failures would be
        too common. Where hardly any asset is watched for as long as the cap, those watched longest
        count as reaching it.
        """
        is_hidden = ~self.was_repaired & (self.time_left < cap)
        _, step = np.unique(np.minimum(self.time_left, cap), return_inverse=True)
        in_view = np.bincount(step, self.weight)[::-1].cumsum()[::-1].clip(1e-300)
        staying = np.cumprod(1 - np.bincount(step, self.weight * is_hidden) / in_view)
        is_longest = staying[step] < _LEAST_IN_VIEW
        chance = np.r_[1, staying[staying >= _LEAST_IN_VIEW]].take(step, mode="clip")
        weight = np.where(is_hidden & ~is_longest, 0, self.weight / chance)
        return np.where(is_hidden, cap, np.minimum(self.time_left, cap)), weight


def count_lives(points: pa.Table) -> int:
    """Count the distinct lives that the points lie in."""
    return len(points.group_by(["asset_id", "life"]).aggregate([]))
