"""Wearhouse's side of `side_by_side.py`: the work that the peers do, through the real models.

`python benchmarks/stages.py WORKSPACE` prints its figures as JSON. As with the peers, imports are
not timed; nor are the checks, which the peers do not make, though they are timed by themselves.
"""

import json
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from harness import timing_checks
from wearhouse.checks.library import pandas_batches
from wearhouse.features.calculators import resolve_calculators
from wearhouse.hazard.windows import Batch, WindowFeature, at_points
from wearhouse.helpers.arrays import Floats
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.settings.reading import read_settings
from wearhouse.steps.batches import asset_slices, batch_reader
from wearhouse.steps.run import Run
from wearhouse.workspace import Workspace

_WINDOWS_AT_ONCE = 4000
_PAIRS = 3
MODELS = ["+int_readouts_prepared", "+int_windows_indexed", "+int_assets"]


def main(workspace: Workspace) -> dict[str, Any]:
    settings, checks = read_settings(workspace.settings_file), timing_checks()
    pandas_batches()
    run_dbt(workspace, ["run", "--select", *MODELS])
    (written,) = workspace.private.glob("target/*/run_results.json")
    results = json.loads(written.read_text())
    stored = results["elapsed_time"] - sum(checks)

    session = duckdb.connect(workspace.warehouse, config={"memory_limit": "2GB"})
    numbers = session.sql("select number from stg_input_columns where kind = 'counter'").fetchall()
    series = [f"increment_{number}" for (number,) in numbers]
    run = Run(session, session.table("settings"))
    slices = partial(asset_slices, run, session.table("int_assets"))
    began, total = time.perf_counter(), 0.0
    for condition in slices(None, len(series)):
        sums = " + ".join(f"coalesce(sum({name}), 0)" for name in series)
        query = f"select {sums} from int_readouts_prepared where {condition}"
        total += session.sql(query).fetchall()[0][0]
    figures = {"preparation": stored + time.perf_counter() - began, "increments": total}

    wanted = [WindowFeature(name, c) for name in series for c in resolve_calculators(["minimal"])]
    seconds = []
    # The first pass is the one that a user waits for. It also warms up for a fair ratio.
    for threads in (2, *(1, 2) * _PAIRS):
        began, own = time.perf_counter(), settings.model_copy(update={"threads": threads})
        session.execute(f"set threads = {threads}")
        pa.set_cpu_count(threads)
        points = session.sql(
            "select asset_id, last_readout as readout_number, first_readout "
            "from int_windows_indexed "
            "where last_readout - first_readout + 1 = window_size order by all"
        ).to_arrow_table()

        def compute(batch: Batch, own: Any = own) -> Floats:
            """Like the peers, it computes every feature and keeps none."""
            for start in range(0, len(batch.points), _WINDOWS_AT_ONCE):
                rows = slice(start, start + _WINDOWS_AT_ONCE)
                part = batch.points[rows], batch.asset_starts[rows]
                Batch(batch.readouts, batch.names, batch.series, *part).compute(wanted, own)
            return np.empty((0, len(batch.points)))

        read = batch_reader(session.table("int_readouts_prepared"), slices, threads)
        at_points(read, series, points, 0, compute, threads)
        seconds.append(time.perf_counter() - began)
    ratios = sorted(one / two for one, two in zip(seconds[1::2], seconds[2::2], strict=True))
    return figures | {"features": stored + seconds[0], "windows": len(points), "ratios": ratios}


if __name__ == "__main__":
    print(json.dumps(main(Workspace(Path(sys.argv[1]).resolve()))))
