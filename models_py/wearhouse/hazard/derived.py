"""Series that look back over a signal's whole life. Only observed values enter them.

| series | holds |
| --- | --- |
| `rise_3` | What counter 3 has counted since its first reading in this life. |
| `span_3` | The time that this took. |
| `steady_3` | The time since signal 3 last changed, or was first read. |
| `changes_3` | How often it has changed. |
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wearhouse.hazard.windows import Batch
from wearhouse.helpers.arrays import Floats

_KINDS = ("rise", "span", "steady", "changes")


def sources_of(names: Iterable[str]) -> set[str]:
    """Return the columns of the prepared readouts that these series are made from."""
    sources = set()
    for name in names:
        kind, _, number = name.rpartition("_")
        sources |= {f"signal_{number}", "age"} if kind in _KINDS else {name}
    return sources


def with_derived_series(batch: Batch, names: Iterable[str]) -> Batch:
    """Compute those of the named series that are derived, and add them to the batch."""
    kinds_of = defaultdict(list)
    for name in names:
        kind, _, number = name.rpartition("_")
        if kind in _KINDS:
            kinds_of[number].append(kind)
    if not kinds_of:
        return batch
    life_starts = np.arange(len(batch.readouts)) + 1 - batch.readouts["number_in_life"].to_numpy()
    ages = batch.series.values[batch.names.index("age")]
    derived: dict[str, Floats] = {}
    for number, kinds in kinds_of.items():
        position = batch.names.index(f"signal_{number}")
        values, observed = batch.series.values[position], batch.series.observed[position]
        history = _History(values, observed, ages, life_starts)
        derived |= {f"{kind}_{number}": history.series(kind) for kind in kinds}
    return batch.with_series(list(derived), np.array(list(derived.values())))


class _History:
    """One signal's readings, in lives that lie end to end."""

    def __init__(
        self, values: Floats, observed: NDArray[np.bool_], ages: Floats, starts: NDArray[np.int64]
    ) -> None:
        self._values, self._ages, self._starts = values, ages, starts
        self._latest = _latest_where(observed)
        before = np.r_[-1, self._latest[:-1]]
        self._is_first = observed & (before < starts)
        self._steps = np.where(observed & ~self._is_first, values - values[before], 0)

    def series(self, kind: str) -> Floats:
        """Return a derived series, which is NaN until the life's first reading."""
        return np.where(self._latest >= self._starts, getattr(self, kind), np.nan)

    @cached_property
    def _first(self) -> NDArray[np.int64]:
        return _latest_where(self._is_first)

    @property
    def rise(self) -> Floats:
        rise = self._values[self._latest] - self._values[self._first]
        # A fall is a reset, which takes nothing off what was counted before it.
        for row in np.flatnonzero(self._steps < 0):
            end = np.searchsorted(self._starts, self._starts[row], side="right")
            rise[row:end] -= self._steps[row]
        return rise

    @property
    def span(self) -> Floats:
        return self._ages[self._latest] - self._ages[self._first]

    @property
    def steady(self) -> Floats:
        return self._ages - self._ages[_latest_where(self._is_first | (self._steps != 0))]

    @property
    def changes(self) -> Floats:
        so_far = np.cumsum(self._steps != 0)
        return so_far - so_far[self._starts]


def _latest_where(flags: NDArray[np.bool_]) -> NDArray[np.int64]:
    """For each row, the last row up to it that is flagged, or -1."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))
