"""The point-in-time rule: what a window may know of a series that has gaps.

Interpolation looks ahead, so cells after the last observation up to a window's end cannot be
trusted. They read as that observation if the series holds its level, and as unknown otherwise.
Unknown cells are dropped. Every window is thus a run of the series' known values followed by
repeats of one held value.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import entry


class Windows(NamedTuple):
    """A set of windows, with buffers that are reused to locate them in each series.

    After `locate`, window `w` reads as `known[first[w]:][:run[w]]`, then `held[w]` repeated up to
    `length[w]` cells in all.
    """

    starts: NDArray[np.uint64]
    stops: NDArray[np.uint64]
    first_row: int
    known: NDArray[np.float64]
    first: NDArray[np.uint32]
    run: NDArray[np.uint32]
    length: NDArray[np.uint32]
    held: NDArray[np.float64]
    known_before: NDArray[np.uint32]
    observed_until: NDArray[np.uint32]

    @classmethod
    def of(cls, starts: NDArray[np.int64], stops: NDArray[np.int64]) -> "Windows":
        """Allocate the buffers for windows of the rows `start <= row < stop`."""
        rows = int(stops.max())
        first, run, length = np.empty((3, len(starts)), np.uint32)
        known_before, observed_until = np.empty((2, rows + 1), np.uint32)
        return cls(
            starts.view(np.uint64), stops.view(np.uint64), int(starts.min()), np.empty(rows),
            first, run, length, np.empty(len(starts)), known_before, observed_until,
        )  # fmt: skip

    def arrays(self) -> Iterator[NDArray[np.float64]]:
        """Yield the values of each located window as an array of its own."""
        for first, run, length, held in zip(
            self.first, self.run, self.length, self.held, strict=True
        ):
            window = np.full(length, held)
            window[:run] = self.known[first : first + run]
            yield window


@entry
def locate(
    windows: Windows, values: NDArray[np.float64], observed: NDArray[np.bool_], holds: bool
) -> None:
    """Find what each window may know of one series, in time linear in windows plus rows."""
    starts, stops, first_row, known, first, run, length, held, known_before, observed_until = (
        windows
    )
    # A held value may come from before the first window.
    while first_row and not observed[first_row]:
        first_row -= 1

    # Offsets are unsigned throughout, which spares numba's test for negative indices.
    count = until = np.uint64(0)
    known_before[first_row] = 0
    for place in range(first_row, len(known)):
        row, after = np.uint64(place), np.uint64(place + 1)
        value = values[row]
        known[count] = value
        count += np.uint64(value == value)
        until = after if observed[row] else until
        known_before[after] = count
        observed_until[after] = until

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
