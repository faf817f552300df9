"""Run the kernels: queue windows by length, and evaluate each full queue as one tile."""

import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wearhouse.features.calculator import Calculator
from wearhouse.features.catalogue import KERNELS, Kernel, TrendAttribute
from wearhouse.features.compiling import entry
from wearhouse.features.gaps import WindowReader
from wearhouse.features.kernels import evaluate
from wearhouse.features.lanes import LANES, Tile, load, store
from wearhouse.features.passes import SCRATCH_ROWS

_CACHE_LINE = 64


def compute(
    windows: WindowReader,
    calculators: Mapping[int, Calculator],
    out: NDArray[np.float64],
    offset: int,
) -> None:
    """Fill `out[column, offset + window]` for each column's calculator."""
    needs = 0
    steps = np.zeros((len(calculators), 3))
    for step, calculator in zip(steps, calculators.values(), strict=True):
        needs |= KERNELS[calculator.name].passes
        step[0] = Kernel[calculator.name]
        for slot, (_, value) in enumerate(calculator.parameters, start=1):
            step[slot] = TrendAttribute[value] if isinstance(value, str) else value
    longest = int(windows.length.max())
    _run(
        windows.known, windows.first, windows.run, windows.length, windows.held,
        needs, steps, np.array(list(calculators)) * out.shape[1] + offset, out.reshape(-1),
        np.empty((longest + 1, LANES), np.uint64), np.zeros(longest + 1, np.uint64),
        _tile(longest), _tile(longest), _tile(SCRATCH_ROWS), _tile(len(steps)),
    )  # fmt: skip


def _tile(rows: int) -> Tile:
    """Aligned, since a vector that straddles two cache lines takes twice as long to move."""
    memory = np.empty(rows * LANES + _CACHE_LINE // 8)
    skip = -memory.ctypes.data % _CACHE_LINE // 8
    return memory[skip : skip + rows * LANES].reshape(rows, LANES)


def _define_run(source_checksum: int) -> Callable[..., int]:
    """numba's cache watches only this file and the closure, so the other files go in the latter."""

    @entry
    def run_kernels(
        known: NDArray[np.float64],
        first: NDArray[np.uint32],
        run: NDArray[np.uint32],
        length: NDArray[np.uint32],
        held: NDArray[np.float64],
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
    ) -> int:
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
        return source_checksum

    return run_kernels


_run = _define_run(
    zlib.crc32(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))
)
