"""Window features of prepared readouts, a batch of whole assets at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse import progress
from wearhouse.features.calculators import Calculator
from wearhouse.features.extraction import Series, extract
from wearhouse.settings.root import Settings

ReadBatches = Callable[[Sequence[str]], Iterable[pa.Table]]
"""Gives the named columns of the prepared readouts, ordered, in batches of whole assets."""


@dataclass(frozen=True)
class WindowFeature:
    series: str
    """A column of the prepared readouts, such as `signal_3` or `rate_3`."""
    calculator: Calculator
    window_size: int | None = None
    """None where each row has a `window_size` of its own."""


def window_features(
    read: ReadBatches, moments: pa.Table, features: Sequence[WindowFeature], settings: Settings
) -> NDArray[np.float32]:
    """[moment, feature] over the windows that end at each `asset_id` and `readout_number`."""
    out = np.empty((len(moments), len(features)), np.float32)
    assets = pc.dictionary_encode(moments["asset_id"].combine_chunks())
    advance = progress.counter("Window features", len(moments))
    for batch in read(sorted({feature.series for feature in features})):
        first_rows = pc.index_in(assets.dictionary, batch["asset_id"]).take(assets.indices)
        inside = pc.indices_nonzero(first_rows.is_valid()).to_numpy()
        if len(inside):
            starts = first_rows.drop_null().to_numpy()
            out[inside] = _of_batch(batch, starts, moments.take(inside), features, settings)
            advance(len(inside))
    return out


def _of_batch(
    batch: pa.Table,
    asset_starts: NDArray[np.int32],
    moments: pa.Table,
    features: Sequence[WindowFeature],
    settings: Settings,
) -> NDArray[np.float32]:
    names = sorted({feature.series for feature in features})
    series = as_series(batch, names)
    positions = {name: position for position, name in enumerate(names)}
    stops = asset_starts + moments["readout_number"].to_numpy()
    columns_by_size = defaultdict(list)
    for column, feature in enumerate(features):
        columns_by_size[feature.window_size].append(column)

    out = np.empty((len(features), len(moments)), np.float32)
    largest = np.finfo(np.float32).max
    for size, columns in columns_by_size.items():
        values = extract(
            series,
            np.maximum(asset_starts, stops - (size or moments["window_size"].to_numpy())),
            stops,
            [(positions[features[c].series], features[c].calculator) for c in columns],
            engine=settings.fleet.feature_engine,
            threads=settings.thread_count,
        )
        out[columns] = values.clip(-largest, largest, out=values).T
    return out.T


def as_series(batch: pa.Table, names: Sequence[str]) -> Series:
    values = np.array([batch[name].to_numpy() for name in names], np.float64)
    filled = batch["filled_signals"].combine_chunks()
    filled_rows, filled_signals = filled.value_parent_indices().to_numpy(), filled.flatten()
    observed = ~np.isnan(values)
    holds = np.ones(len(names), np.bool_)
    for position, name in enumerate(names):
        kind, _, number = name.rpartition("_")
        if number.isdigit():
            observed[position, filled_rows[filled_signals.to_numpy() == int(number)]] = False
            holds[position] = kind == "signal"
    return Series(values, observed, holds)
