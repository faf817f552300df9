"""Compute window features of prepared readouts, a batch of whole assets at a time."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.features.calculators import Calculator
from wearhouse.features.extraction import extract
from wearhouse.features.series import Series
from wearhouse.helpers import progress
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.root import Settings

ReadBatches = Callable[[Sequence[str], pa.Array | None], Iterable[pa.Table]]
"""Gives these columns of at least these assets' prepared readouts, in batches of whole assets."""
_BATCHES_AT_ONCE = 2
"""More would take more memory. Further threads share out the series within each."""


@dataclass(frozen=True)
class WindowFeature:
    """A calculator over a window of one series."""

    series: str
    """A column of the prepared readouts, such as `signal_3` or `rate_3`."""
    calculator: Calculator
    window_size: int | None = None
    """None where each scoring point has a window of its own, from its `first_readout`."""
    is_early: bool = False
    """Whether the window is the life's first readouts, and not its latest."""


@dataclass(frozen=True)
class Batch:
    """Some assets' readouts, and the points that lie among them."""

    readouts: pa.Table
    names: list[str]
    series: Series
    points: pa.Table
    asset_starts: NDArray[np.int32]

    def with_series(self, names: list[str], values: Floats) -> "Batch":
        """Return the batch with more series, [series, row], that have no gaps to undo."""
        own = self.series
        series = Series(
            np.vstack([own.values, values]),
            np.vstack([own.observed, ~np.isnan(values)]),
            np.r_[own.holds, np.ones(len(names), np.bool_)],
        )
        return replace(self, names=self.names + names, series=series)

    def compute(self, features: Sequence[WindowFeature], settings: Settings) -> Floats:
        """Return the features' values, [feature, point]."""
        positions = {name: position for position, name in enumerate(self.names)}
        latest = self.asset_starts + self.points["readout_number"].to_numpy()
        life_starts = latest - self.readouts["number_in_life"].to_numpy()[latest - 1]
        rows_by_window = defaultdict(list)
        for row, feature in enumerate(features):
            rows_by_window[feature.window_size, feature.is_early].append(row)

        out = np.empty((len(features), len(self.points)))
        for (size, is_early), rows in rows_by_window.items():
            if is_early and size:
                starts, stops = life_starts, np.minimum(latest, life_starts + size)
            else:
                starts, stops = self.asset_starts + self._first_readouts(size, latest) - 1, latest
            out[rows] = extract(
                self.series,
                starts,
                stops,
                [(positions[features[row].series], features[row].calculator) for row in rows],
                engine=settings.fleet.feature_engine,
                threads=max(1, settings.thread_count // _BATCHES_AT_ONCE),
            ).T
        return out

    def _first_readouts(self, size: int | None, latest: NDArray[np.int64]) -> NDArray[np.int64]:
        """Look up in the SQL index where each point's window begins."""
        if size is None:
            return self.points["first_readout"].to_numpy()
        return self.readouts[f"window_start_{size}"].to_numpy()[latest - 1]


def window_features(
    read: ReadBatches, points: pa.Table, features: Sequence[WindowFeature], settings: Settings
) -> NDArray[np.float32]:
    """Return the features' values, [point, feature]."""
    series = {feature.series for feature in features}
    compute = partial(Batch.compute, features=features, settings=settings)
    return at_points(read, series, points, len(features), compute, settings.thread_count)


def at_points(
    read: ReadBatches,
    series: Iterable[str],
    points: pa.Table,
    width: int,
    compute: Callable[[Batch], Floats],
    threads: int,
) -> NDArray[np.float32]:
    """Return [point, feature] at each `asset_id` and `readout_number`, computed batch by batch."""
    names, largest = sorted(series), np.finfo(np.float32).max
    out = np.empty((len(points), width), np.float32)
    assets = pc.dictionary_encode(points["asset_id"].combine_chunks())
    advance = progress.counter("Window features", len(points))

    def fill(readouts: pa.Table) -> int:
        first_rows = pc.index_in(assets.dictionary, readouts["asset_id"]).take(assets.indices)
        inside = pc.indices_nonzero(first_rows.is_valid()).to_numpy()
        if len(inside):
            starts = first_rows.drop_null().to_numpy()
            batch = Batch(readouts, names, as_series(readouts, names), points.take(inside), starts)
            out[inside] = compute(batch).clip(-largest, largest).T
        return len(inside)

    # The next batch is read only once a worker is free, so one thread means one core.
    workers = min(threads, _BATCHES_AT_ONCE)
    with ThreadPoolExecutor(workers) as pool:
        working: deque[Future[int]] = deque()
        for readouts in read(names, assets.dictionary):
            working.append(pool.submit(fill, readouts))
            if len(working) == workers:
                advance(working.popleft().result())
        for future in working:
            advance(future.result())
    return out


def as_series(readouts: pa.Table, names: Sequence[str]) -> Series:
    """Return these columns as arrays, with the cells that were filled marked as unobserved."""
    filled = readouts["filled_signals"].combine_chunks()
    filled_rows = filled.value_parent_indices().to_numpy()
    filled_signals = filled.flatten().to_numpy()
    values = np.empty((len(names), len(readouts)))
    observed, holds = np.empty(values.shape, np.bool_), np.ones(len(names), np.bool_)
    for position, name in enumerate(names):
        values[position] = readouts[name].to_numpy()
        observed[position] = ~np.isnan(values[position])
        kind, _, number = name.rpartition("_")
        if number.isdigit():
            observed[position, filled_rows[filled_signals == int(number)]] = False
            holds[position] = kind == "signal"
    return Series(values, observed, holds)
