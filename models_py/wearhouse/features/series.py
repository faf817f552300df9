"""The series of one batch of readouts, as the engines read them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Series:
    """The values of several series, with the assets' histories end to end along the rows."""

    values: NDArray[np.float64]
    """[series, row]. NaN is unknown."""
    observed: NDArray[np.bool_]
    """[series, row]. False where the source had no value, whether it was filled or not."""
    holds: NDArray[np.bool_]
    """[series]. True for a level or a gauge; False for increments and rates."""

    def __post_init__(self) -> None:
        shape = self.values.shape
        if len(shape) != 2 or self.observed.shape != shape or self.holds.shape != shape[:1]:
            raise ValueError("values and observed must be [series, row], and holds [series]")
        if shape[1] >= 2**32:
            raise ValueError("a batch must have fewer than 2**32 rows")

    def packed(self) -> "Series":
        """Return the series in the contiguous layout for which the kernels are compiled."""
        return Series(
            np.ascontiguousarray(self.values, np.float64),
            np.ascontiguousarray(self.observed, np.bool_),
            np.ascontiguousarray(self.holds, np.bool_),
        )
