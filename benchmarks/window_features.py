"""Time the window kernels against tsfresh and tsfresh-rs: same features, same windows, one core.

Needs the `bench` extra. Exits with 1 if the outputs disagree or a target is missed.

The peers get their windows already cut, for free. tsfresh-rs is called at its native batch entry,
with no data frame. tsfresh is called through `extract_features` on a sample of the windows, and
the column `bare` compares with its calculator functions alone. Wearhouse's time is the whole of
`extract`, including the gap rule and allocating the result.
"""

import argparse
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import tsfresh
from numpy.typing import NDArray
from tsfresh_rs import _tsfresh_rs
from tsfresh_rs.feature_extraction.extraction import _build_plan

from wearhouse.features.calculators import Calculator, resolve_calculators
from wearhouse.features.extraction import extract
from wearhouse.features.series import Series

SIZES = (4, 8, 16, 32, 48)
STRIDE = 4
HISTORY = 96
TARGET_OVER_TSFRESH = 500
TARGET_OVER_TSFRESH_RS = 4
TSFRESH_SAMPLE = 200


def best_times(calls: dict[str, Callable[[], Any]], repeats: int) -> dict[str, float]:
    """The least seconds of each call. They take turns, so that noise falls on all alike."""
    best = dict.fromkeys(calls, np.inf)
    for _ in range(repeats):
        for name, call in calls.items():
            began = time.perf_counter()
            call()
            best[name] = min(best[name], time.perf_counter() - began)
    return best


def tsfresh_settings(calculators: list[Calculator]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for calculator in calculators:
        settings.setdefault(calculator.name, []).append(dict(calculator.parameters))
    return {name: None if given == [{}] else given for name, given in settings.items()}


def count_differences(ours: NDArray[np.float64], theirs: NDArray[np.float64]) -> int:
    theirs = np.where(np.isfinite(theirs), theirs, np.nan)
    return int((~np.isclose(ours, theirs, rtol=1e-9, atol=1e-9, equal_nan=True)).sum())


def compare(series: Series, feature_set: str, size: int, repeats: int) -> bool:
    """Print one line of the table, and say whether it meets the targets."""
    signals, rows = series.values.shape
    stops = (np.arange(0, rows, HISTORY)[:, None] + np.arange(size, HISTORY + 1, STRIDE)).ravel()
    starts = stops - size
    calculators = resolve_calculators([feature_set])
    labels = [calculator.label for calculator in calculators]
    wanted = [(signal, calculator) for signal in range(signals) for calculator in calculators]
    settings = tsfresh_settings(calculators)

    cut = np.ascontiguousarray(series.values[:, starts[:, None] + np.arange(size)])
    cut = cut.reshape(signals, -1)
    offsets = np.arange(len(starts) + 1) * size
    plan, rust_labels, _ = _build_plan(settings)
    assert rust_labels == labels
    sample = min(TSFRESH_SAMPLE, len(starts))
    frame = pd.DataFrame({"id": np.arange(sample).repeat(size), "x": cut[0, : sample * size]})
    calls = {
        "ours": lambda: extract(series, starts, stops, wanted),
        "two": lambda: extract(series, starts, stops, wanted, threads=2),
        "rust": lambda: [_tsfresh_rs.extract_batch(values, offsets, plan, 1)[0] for values in cut],
        "tsfresh": lambda: tsfresh.extract_features(
            frame, settings, column_id="id", n_jobs=0, disable_progressbar=True
        ),
        "bare": lambda: extract(
            series, starts[:sample], stops[:sample], wanted[: len(labels)], engine="tsfresh"
        ),
    }

    ours = calls["ours"]()
    rust = np.hstack([np.reshape(flat, (len(starts), -1)) for flat in calls["rust"]()])
    reference = calls["tsfresh"]()[[f"x__{label}" for label in labels]].to_numpy()
    off_tsfresh = count_differences(ours[:sample, : len(labels)], reference)
    off_rust = count_differences(ours, rust)

    seconds = best_times(calls, repeats)
    windows = signals * len(starts)
    each = seconds["ours"] / windows
    over_tsfresh, over_bare = (seconds[peer] / sample / each for peer in ("tsfresh", "bare"))
    over_rust = seconds["rust"] / seconds["ours"]
    print(
        f"{feature_set:8}{size:5}{1e-6 / each:13.1f}{over_tsfresh:9.0f}x{over_bare:7.0f}x"
        f"{over_rust:11.1f}x{seconds['ours'] / seconds['two']:10.2f}x"
        f"{off_tsfresh:9} /{off_rust:2}",
        flush=True,
    )
    agree = off_tsfresh == off_rust == 0
    return agree and over_tsfresh >= TARGET_OVER_TSFRESH and over_rust >= TARGET_OVER_TSFRESH_RS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--assets", type=int, default=1000)
    parser.add_argument("--signals", type=int, default=16)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    shape = options.signals, options.assets * HISTORY
    values = np.random.default_rng(0).gamma(2.0, 50.0, shape)
    series = Series(values, np.ones(shape, bool), np.ones(options.signals, bool))
    print("set      size  M windows/s   tsfresh    bare  tsfresh-rs  2 threads  cells differing")
    met = [
        compare(series, feature_set, size, options.repeats)
        for feature_set in ("minimal", "fast")
        for size in SIZES
    ]
    verdict = "met" if all(met) else "MISSED"
    print(f"Agreement, {TARGET_OVER_TSFRESH}x and {TARGET_OVER_TSFRESH_RS}x: {verdict}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
