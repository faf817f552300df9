"""What others would write to prepare SCANIA's files and take their window features.

`python benchmarks/peers.py NAME FOLDER` runs one, and prints its figures as JSON. Imports are not
timed. Features are tsfresh's minimal set on each counter's increments, over the paper's windows.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

SIZES, STRIDE = (4, 8, 16, 32, 48), 4
KEYS = ["vehicle_id", "time_step"]
SAMPLE_VEHICLES = 12


def readout_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*_operational_readouts.csv"))


def windows(lengths: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """The first row of each window, in histories that lie end to end."""
    ends = np.repeat(lengths.cumsum(), lengths)
    stops = np.arange(1, lengths.sum() + 1)
    fits = stops - size >= ends - np.repeat(lengths, lengths)
    return stops[fits & ((ends - stops) % STRIDE == 0)] - size


def with_pandas(folder: Path) -> tuple[Any, float]:
    import pandas as pd

    began = time.perf_counter()
    rows = pd.concat(map(pd.read_csv, readout_files(folder)), ignore_index=True).sort_values(KEYS)
    signals = rows.columns.drop(KEYS)
    has_gap = rows[signals].isna().any(axis=1).groupby(rows["vehicle_id"]).transform("any")

    def fill(history: pd.DataFrame) -> NDArray[np.float64]:
        timed = history.set_index("time_step")[signals]
        return timed.interpolate("index", limit_area="inside").ffill().to_numpy()

    values = rows[signals].to_numpy(dtype=float, copy=True)
    gappy = rows[has_gap].groupby("vehicle_id")
    values[has_gap.to_numpy()] = np.vstack([fill(history) for _, history in gappy])
    steps = pd.DataFrame(values, rows.index, signals).groupby(rows["vehicle_id"]).diff()
    return pd.concat([rows[KEYS], steps.where(steps >= 0)], axis=1), time.perf_counter() - began


def with_polars(folder: Path) -> tuple[Any, float]:
    import polars as pl

    began = time.perf_counter()
    files = readout_files(folder)
    names = pl.read_csv(files[0], n_rows=1).columns
    schema = dict.fromkeys(names, pl.Float64) | {"vehicle_id": pl.Int64}
    signals = pl.exclude(KEYS)
    is_same_vehicle = pl.col("vehicle_id").diff() == 0
    rows = (
        pl.scan_csv(files, schema=schema)
        .sort(KEYS)
        .with_columns(signals.interpolate_by("time_step").forward_fill().over("vehicle_id"))
        .with_columns(pl.when(is_same_vehicle & (signals.diff() >= 0)).then(signals.diff()))
        .collect()
    )
    return rows, time.perf_counter() - began


def paper(folder: Path) -> dict[str, float]:
    """pandas on all the files; tsfresh on a few vehicles, on both cores, scaled by windows."""
    import pandas as pd
    import tsfresh

    rows, preparing = with_pandas(folder)
    lengths = rows.groupby("vehicle_id").size().to_numpy()
    values = rows.drop(columns=KEYS).iloc[: lengths[:SAMPLE_VEHICLES].sum()].fillna(0)
    began, sampled = time.perf_counter(), 0
    for size in SIZES:
        if len(starts := windows(lengths[:SAMPLE_VEHICLES], size)):
            rolled = values.iloc[(starts[:, None] + np.arange(size)).ravel()]
            ids = pd.DataFrame({"id": starts.repeat(size)})
            frame = pd.concat([ids, rolled.reset_index(drop=True)], axis=1)
            minimal = tsfresh.feature_extraction.MinimalFCParameters()
            tsfresh.extract_features(
                frame, minimal, column_id="id", n_jobs=2, disable_progressbar=True
            )
            sampled += len(starts)
    count = sum(len(windows(lengths, size)) for size in SIZES)
    scaled = (time.perf_counter() - began) * count / sampled
    return {"preparation": preparing, "features": preparing + scaled, "windows": count}


def expert(folder: Path) -> dict[str, float]:
    """Polars, then tsfresh-rs at its native batch entry on two threads."""
    from tsfresh.feature_extraction import MinimalFCParameters
    from tsfresh_rs import _tsfresh_rs
    from tsfresh_rs.feature_extraction.extraction import _build_plan

    plan, _, _ = _build_plan(dict(MinimalFCParameters()))
    rows, preparing = with_polars(folder)
    began = time.perf_counter()
    lengths = rows["vehicle_id"].rle().struct.field("len").to_numpy().astype(np.int64)
    cuts = {size: (windows(lengths, size)[:, None] + np.arange(size)) for size in SIZES}

    def extract(signal: str) -> None:
        values = np.nan_to_num(rows[signal].to_numpy())
        for size, cut in cuts.items():
            _tsfresh_rs.extract_batch(values[cut.ravel()], np.arange(len(cut) + 1) * size, plan, 1)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(extract, rows.drop(KEYS).columns))
    return {
        "preparation": preparing,
        "features": preparing + time.perf_counter() - began,
        "windows": sum(map(len, cuts.values())),
        "increments": float(rows.drop(KEYS).sum().to_numpy().sum()),
    }


if __name__ == "__main__":
    print(json.dumps({"paper": paper, "expert": expert}[sys.argv[1]](Path(sys.argv[2]))))
