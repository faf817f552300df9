"""Outcomes of readouts, some of them censored, as targets that a model can learn."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.fleet.windows import Floats

Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Outcomes:
    time_left: Floats
    """To the repair, or to when the asset was last seen running."""
    was_repaired: Flags
    weight: Floats

    @classmethod
    def of(cls, moments: pa.Table) -> "Outcomes":
        return cls(*(moments[name].to_numpy() for name in ("time_left", "was_repaired", "weight")))

    def __getitem__(self, rows: NDArray[np.generic]) -> "Outcomes":
        return Outcomes(self.time_left[rows], self.was_repaired[rows], self.weight[rows])

    def by_interval(self, horizons: list[float]) -> tuple[Flags, Flags]:
        """[readout, interval between horizons]: whether its outcome is known, and is a repair.

        A censored readout counts in each interval that it was seen to survive, and in no other.
        """
        time_left, was_repaired = self.time_left[:, None], self.was_repaired[:, None]
        is_reached = time_left > [-np.inf, *horizons[:-1]]
        is_known = is_reached & (was_repaired | (time_left >= horizons))
        return is_known, is_known & was_repaired & (time_left <= horizons)

    def capped_life(self, cap: float) -> tuple[Floats, Floats]:
        """Remaining life up to the cap, and weights that are zero where censoring hides it.

        The others stand in for those by their inverse Kaplan-Meier chance of staying in view
        (Robins and Rotnitzky, 1992); dropping them would leave too many failures.
        """
        life = np.minimum(self.time_left, cap)
        is_hidden = ~self.was_repaired & (self.time_left < cap)
        _, step = np.unique(life, return_inverse=True)
        in_view = np.bincount(step, self.weight)[::-1].cumsum()[::-1]
        staying = np.cumprod(1 - np.bincount(step, self.weight * is_hidden) / in_view)
        chance = np.r_[1, staying[:-1]][step].clip(0.05)
        return life, np.where(is_hidden, 0, self.weight / chance)


def class_probabilities(hazards: Floats) -> Floats:
    """[readout, class] from the chance of a repair in each interval, given survival until then."""
    surviving = np.cumprod(1 - hazards, axis=1)
    repaired = hazards * np.c_[np.ones(len(hazards)), surviving[:, :-1]]
    return np.c_[surviving[:, -1], repaired[:, ::-1]]
