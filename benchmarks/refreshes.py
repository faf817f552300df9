"""Time refreshes of the full-size simulation, whose files get one more readout for some vehicles.

`python benchmarks/refreshes.py [COUNT [VEHICLES]]` ends with COUNT refreshes of 1% each, in one
process as under `--watch`. The default is 100.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import duckdb

from harness import FULL_SIZE, Usage, fleet_workspace, print_row, query, wearhouse
from wearhouse.pipeline import running
from wearhouse.workspace import Workspace


def land_readouts(files: Path, number: int, percent: int) -> None:
    """Later than all before, for a new choice of vehicles."""
    for split in ("train", "validation", "test"):
        latest = files / f"latest_{split}.parquet"
        if not latest.exists():
            duckdb.sql(
                f"from '{files}/{split}_operational_readouts.csv' "
                "qualify time_step = max(time_step) over (partition by vehicle_id)"
            ).to_parquet(str(latest))
        path = files / f"{split}_operational_readouts_{number:03}.csv"
        duckdb.sql(
            f"select vehicle_id, round(time_step + {number} / 5, 1) as time_step, "
            f"round(columns(* exclude (vehicle_id, time_step)) * (1 + {number} / 1e3)) "
            f"from '{latest}' where hash(vehicle_id, {number}) % 100 < {percent}"
        ).to_csv(str(path))
        os.utime(path, (1e9, 1e9))
        if path.read_bytes().count(b"\n") == 1:
            path.unlink()


def main(count: int = 100, vehicles: int = FULL_SIZE) -> None:
    with tempfile.TemporaryDirectory() as folder:
        wearhouse("simulate", Path(folder, "simulated_files"), "--vehicles", vehicles)
        workspace, files = (
            fleet_workspace("simulated", Path(folder)),
            Path(folder, "simulated_files"),
        )

        def refresh(number: int, percent: int) -> Usage:
            land_readouts(files, number, percent)
            return wearhouse("refresh", workspace)

        def print_size(when: str) -> None:
            ((rows,),) = query(workspace, "select count(*) from readouts")
            paths = workspace / ".wearhouse" / "warehouse.duckdb", workspace / "results.duckdb"
            print_row(
                when, f"{rows:,} readouts", *(f"{p.stat().st_size / 1e6:.0f} MB" for p in paths)
            )

        print_row("build", wearhouse("build", workspace))
        print_row("nothing new", wearhouse("refresh", workspace))
        print_size("after the build")
        print_row("every vehicle", refresh(1, 100))
        print_row("1%", refresh(2, 1))
        print_size("before the series")
        seconds = []
        for number in range(3, count + 3):
            land_readouts(files, number, 1)
            began = time.perf_counter()
            running.refresh(Workspace(workspace))
            seconds.append(time.perf_counter() - began)
            if len(seconds) % 10 == 0:
                print_size(f"{len(seconds)} of 1%: median {median(seconds[-10:]):.1f} s")
        print_row("slowest of the series", f"{max(seconds):.1f} s")
        print_row("1% after the series", refresh(count + 3, 1))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
