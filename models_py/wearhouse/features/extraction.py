"""Compute chosen features over windows of a batch of series."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from wearhouse.features import kernel_engine, tsfresh_engine
from wearhouse.features.calculators import Calculator, check_calculator
from wearhouse.features.catalogue import KERNELS
from wearhouse.features.gaps import Windows, locate
from wearhouse.features.kernel_engine import Work
from wearhouse.features.series import Series


def extract(
    series: Series,
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    wanted: Sequence[tuple[int, Calculator]],
    *,
    engine: Literal["kernels", "tsfresh"] = "kernels",
    threads: int = 1,
) -> NDArray[np.float64]:
    """Compute a [window, feature] matrix for the `wanted` pairs of series and calculator.

    A window is the rows `start <= row < stop` of one asset, read by the rule in `gaps`. A feature
    that is undefined or infinite is NaN. The result is column-major: each feature is contiguous.
    `threads` applies to the kernels; tsfresh holds the interpreter's lock and runs on one.
    """
    starts, stops = np.ascontiguousarray(starts, np.int64), np.ascontiguousarray(stops, np.int64)
    _check_windows(starts, stops, rows=series.values.shape[1])
    if threads < 1:
        raise ValueError(f"threads must be 1 or more; got {threads}")
    for_kernels, for_tsfresh = _divide(wanted, engine, series_count=len(series.values))

    series, out = series.packed(), np.empty((len(wanted), len(starts)))
    if len(starts) and for_kernels:
        _run_kernels(series, starts, stops, for_kernels, out, threads)
    if len(starts) and for_tsfresh:
        windows = Windows.of(starts, stops)
        for index, calculators in for_tsfresh.items():
            locate(windows, series.values[index], series.observed[index], series.holds[index])
            tsfresh_engine.compute(windows.arrays(), calculators, out)
    return out.T


def _check_windows(starts: NDArray[np.int64], stops: NDArray[np.int64], rows: int) -> None:
    """Raise ValueError for a window outside the rows: compiled code checks no bounds."""
    if starts.ndim != 1 or starts.shape != stops.shape:
        raise ValueError("starts and stops must be one-dimensional and of one length")
    if len(starts) and (starts.min() < 0 or stops.max() > rows or (stops <= starts).any()):
        raise ValueError(f"every window must have 0 <= start < stop <= {rows}")


def _divide(
    wanted: Sequence[tuple[int, Calculator]], engine: str, series_count: int
) -> tuple[Work, Work]:
    """Split the columns into those for the kernels and those for tsfresh."""
    if engine not in ("kernels", "tsfresh"):
        raise ValueError(f"engine must be 'kernels' or 'tsfresh'; got {engine!r}")
    for calculator in {calculator for _, calculator in wanted}:
        check_calculator(calculator)
    for_kernels: Work = {}
    for_tsfresh: Work = {}
    for column, (index, calculator) in enumerate(wanted):
        if not 0 <= index < series_count:
            raise ValueError(f"there is no series {index}: the batch has {series_count}")
        work = for_kernels if engine == "kernels" and calculator.name in KERNELS else for_tsfresh
        work.setdefault(index, {})[column] = calculator
    return for_kernels, for_tsfresh


def _run_kernels(
    series: Series,
    starts: NDArray[np.int64],
    stops: NDArray[np.int64],
    work: Work,
    out: NDArray[np.float64],
    threads: int,
) -> None:
    # Threads share out the series; with fewer series than threads, the windows too.
    teams = min(threads, len(work))
    share = -(-len(starts) // (threads // teams))
    jobs = [
        (list(work)[team::teams], offset)
        for team in range(teams)
        for offset in range(0, len(starts), share)
    ]

    def run(indices: list[int], offset: int) -> None:
        windows = Windows.of(starts[offset : offset + share], stops[offset : offset + share])
        kernel_engine.compute(series, windows, {n: work[n] for n in indices}, out, offset)

    if len(jobs) == 1:
        run(*jobs[0])
        return
    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(lambda job: run(*job), jobs))
