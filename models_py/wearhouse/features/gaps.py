"""The point-in-time rule: what a window may know of a series that has gaps.

Interpolation looks ahead, so cells after the last observation up to a window's end cannot be
trusted. They read as that observation if the series holds its level, and as unknown otherwise.
Unknown cells are dropped. Every window is thus a run of the series' known values followed by
repeats of one held value.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from wearhouse.features.compiling import entry


class WindowReader:
    """Locates the same windows in one series after another, reusing its memory.

    After `locate`, window `w` reads as `known[first[w]:][:run[w]]`, then `held[w]` repeated up to
    `length[w]` cells in all.
    """

    def __init__(self, starts: NDArray[np.int64], stops: NDArray[np.int64]) -> None:
        self._starts, self._stops = starts, stops
        rows = int(stops.max())
        self._known_before = np.empty(rows + 1, np.uint32)
        self._observed_until = np.empty(rows + 1, np.uint32)
        self.known = np.empty(rows)
        self.first, self.run, self.length = np.empty((3, len(starts)), np.uint32)
        self.held = np.empty(len(starts))

    def locate(self, values: NDArray[np.float64], observed: NDArray[np.bool_], holds: bool) -> None:
        """Apply the rule to one series, in time linear in its rows plus the windows."""
        _locate(
            values, observed, holds, self._starts.view(np.uint64), self._stops.view(np.uint64),
            self._known_before, self._observed_until,
            self.known, self.first, self.run, self.length, self.held,
        )  # fmt: skip

    def __iter__(self) -> Iterator[NDArray[np.float64]]:
        """Each located window as an array of its own."""
        for first, run, length, held in zip(
            self.first, self.run, self.length, self.held, strict=True
        ):
            window = np.full(length, held)
            window[:run] = self.known[first : first + run]
            yield window


@entry
def _locate(
    values: NDArray[np.float64],
    observed: NDArray[np.bool_],
    holds: bool,
    starts: NDArray[np.uint64],
    stops: NDArray[np.uint64],
    known_before: NDArray[np.uint32],
    observed_until: NDArray[np.uint32],
    known: NDArray[np.float64],
    first: NDArray[np.uint32],
    run: NDArray[np.uint32],
    length: NDArray[np.uint32],
    held: NDArray[np.float64],
) -> None:
    # Offsets are unsigned throughout, which spares numba's test for negative indices.
    count = until = np.uint64(0)
    known_before[0] = 0
    for row in range(len(known)):
        value = values[row]
        known[count] = value
        count += np.uint64(value == value)
        until = np.uint64(row + 1) if observed[row] else until
        known_before[row + 1] = count
        observed_until[row + 1] = until

    for window in range(len(starts)):
        start, stop = starts[window], stops[window]
        until = np.uint64(observed_until[stop])
        trusted_stop = until if until > start else start
        first[window] = known_before[start]
        run[window] = length[window] = known_before[trusted_stop] - known_before[start]
        # A window without a known cell lies in its asset's leading gap: the last observation
        # is then another asset's.
        if trusted_stop < stop and holds and until and known_before[stop] > known_before[start]:
            held[window] = values[until - np.uint64(1)]
            if held[window] == held[window]:
                length[window] += stop - trusted_stop
