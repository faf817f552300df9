"""Run the kernels: queue windows by length, and evaluate each full queue as one tile."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import aligned_matrix, entry, inner
from wearhouse.features.calculator import Calculator
from wearhouse.features.catalogue import KERNELS, Kernel, TrendAttribute
from wearhouse.features.gaps import Windows, locate
from wearhouse.features.kernels import evaluate
from wearhouse.features.lanes import LANES, Tile, load, store
from wearhouse.features.passes import SCRATCH_ROWS
from wearhouse.features.series import Series

Work = dict[int, dict[int, Calculator]]
"""For each series, the calculator of each output column."""


def compute(
    series: Series, windows: Windows, work: Work, out: NDArray[np.float64], offset: int
) -> None:
    """Compute features into `out[column, offset + window]`, in one call without the GIL."""
    calculators = [calculator for own in work.values() for calculator in own.values()]
    columns = np.array([column for own in work.values() for column in own])
    counts = [len(own) for own in work.values()]
    bounds = np.cumsum([0, *counts])
    needs = np.bitwise_or.reduceat([KERNELS[each.name].passes for each in calculators], bounds[:-1])
    longest = int((windows.stops - windows.starts).max())
    _run(
        series.values, series.observed, series.holds, windows, np.array(list(work)), bounds, needs,
        np.array(list(map(_step, calculators))), columns * out.shape[1] + offset, out.reshape(-1),
        np.empty((longest + 1, LANES), np.uint64), np.zeros(longest + 1, np.uint64),
        *(aligned_matrix(rows, LANES) for rows in (longest, longest, SCRATCH_ROWS, max(counts))),
    )  # fmt: skip


@cache
def _step(calculator: Calculator) -> NDArray[np.float64]:
    """The kernel's number, then its parameters."""
    step = np.zeros(3)
    step[0] = Kernel[calculator.name]
    for slot, (_, value) in enumerate(calculator.parameters, start=1):
        step[slot] = TrendAttribute[value] if isinstance(value, str) else value
    return step


@inner
def _run_series(
    windows: Windows,
    needs: int,
    steps: NDArray[np.float64],
    targets: NDArray[np.int64],
    out: NDArray[np.float64],
    queues: NDArray[np.uint64],
    queued: NDArray[np.uint64],
    tile: Tile,
    ordered: Tile,
    scratch: Tile,
    results: Tile,
) -> None:
    _, _, _, known, first, run, length, held, _, _ = windows
    # One turn for each window, then one for each length, to finish its part-filled queue.
    for turn in range(len(length) + len(queued)):
        if turn < len(length):
            n = np.int64(length[turn])
            queues[n, queued[n]] = turn
            queued[n] += np.uint64(1)
            if queued[n] < LANES:
                continue
            adjacent = queues[n, LANES - 1] - queues[n, 0] == LANES - 1
        else:
            n = np.int64(turn - len(length))
            if queued[n] == 0:
                continue
            # Spare lanes repeat the first window, and so write its results again.
            for lane in range(np.int64(queued[n]), LANES):
                queues[n, lane] = queues[n, 0]
            adjacent = False
        queued[n] = 0

        for lane in range(LANES):
            window = queues[n, lane]
            row = np.uint64(0)
            while row < run[window]:
                tile[row, lane] = known[first[window] + row]
                row += np.uint64(1)
            while row < length[window]:
                tile[row, lane] = held[window]
                row += np.uint64(1)
        if n:
            evaluate(tile, int(n), needs, steps, ordered, scratch, results)

        for step in range(len(steps)):
            target = np.uint64(targets[step])
            if adjacent and n:
                store(out[target + queues[n, 0] :], 0, load(results, step))
            else:
                for lane in range(LANES):
                    out[target + queues[n, lane]] = results[step, lane] if n else np.nan


@entry
def _run(
    values: NDArray[np.float64],
    observed: NDArray[np.bool_],
    holds: NDArray[np.bool_],
    windows: Windows,
    indices: NDArray[np.int64],
    bounds: NDArray[np.int64],
    needs: NDArray[np.int64],
    steps: NDArray[np.float64],
    targets: NDArray[np.int64],
    out: NDArray[np.float64],
    queues: NDArray[np.uint64],
    queued: NDArray[np.uint64],
    tile: Tile,
    ordered: Tile,
    scratch: Tile,
    results: Tile,
) -> None:
    for job in range(len(indices)):
        index, start, stop = indices[job], bounds[job], bounds[job + 1]
        locate(windows, values[index], observed[index], holds[index])
        _run_series(
            windows, needs[job], steps[start:stop], targets[start:stop], out,
            queues, queued, tile, ordered, scratch, results,
        )  # fmt: skip
