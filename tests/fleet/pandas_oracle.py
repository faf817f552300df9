"""The preparation, written slowly and plainly in pandas."""

from decimal import Decimal

import numpy as np
import pandas as pd


def filled(readouts, signals):
    def fill(history):
        indexed = history.set_index("time_step")[signals]
        return indexed.interpolate("index", limit_area="inside").ffill()

    ordered = readouts.sort_values(["vehicle_id", "time_step"])
    return ordered.groupby("vehicle_id").apply(fill).reset_index()


def increments(filled_readouts, counters):
    steps = filled_readouts.groupby("vehicle_id")[counters].diff()
    return steps.where(steps >= 0)


def classes(readouts, outcomes, horizons):
    def classify(row):
        left = Decimal(str(row.length_of_study_time_step)) - Decimal(str(row.time_step))
        if row.in_study_repair:
            return sum(left <= horizon for horizon in horizons)
        return 0 if left >= max(horizons) else np.nan

    merged = readouts.merge(outcomes).sort_values(["vehicle_id", "time_step"])
    return pd.Series(map(classify, merged.itertuples()), dtype=float)


def windows(readouts, sizes, stride):
    found = set()
    for asset, count in readouts.groupby("vehicle_id").size().items():
        for size in sizes:
            found |= {(asset, size, end - size + 1, end) for end in range(count, size - 1, -stride)}
        if count < min(sizes):
            found.add((asset, min(sizes), 1, count))
    return found
