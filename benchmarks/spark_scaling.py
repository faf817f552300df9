"""Spark's time beside DuckDB's, and its driver's memory as the fleet grows.

`python benchmarks/spark_scaling.py [time] [memory]`
"""

import re
import shutil
import sys
import tempfile
from pathlib import Path

from harness import change_settings, fleet_workspace, print_row, wearhouse
from shapes import generate, land_readouts
from standalone import standalone_cluster


def time(scratch: Path) -> None:
    """On the full-size simulation, with Spark on this machine."""
    first = fleet_workspace("simulated", scratch)
    workspaces = {"duckdb": first, "spark": shutil.copytree(first, scratch / "second")}
    for target, workspace in workspaces.items():
        usage = wearhouse("build", workspace, "--target", target)
        print_row(target, "build", usage, f"{size_of(workspace) / 1e9:.1f} GB on disk")
        print_row(target, "slowest models", slowest_models(workspace))
    land_readouts(scratch / "simulated_files", first)
    for target, workspace in workspaces.items():
        print_row(target, "refresh of 1%", wearhouse("refresh", workspace, "--target", target))
        print_row(target, "slowest models", slowest_models(workspace))


def memory(scratch: Path) -> None:
    """On a cluster, where the command and its JVM are the driver and nothing else."""
    with standalone_cluster(scratch) as (section, _):
        for assets in (20_000, 100_000):
            files, workspace = scratch / f"files_{assets}", scratch / f"workspace_{assets}"
            generate(files, assets, 50, 20, 0.002, assets // 5000)
            wearhouse("init", workspace, "--data", files)
            change_settings(workspace, {"spark": section})
            usage = wearhouse("build", workspace, "--target", "spark")
            print_row(f"{50 * assets:,} readouts of 20 signals", usage)


def size_of(workspace: Path) -> int:
    return sum(path.stat().st_size for path in workspace.rglob("*"))


def slowest_models(workspace: Path) -> str:
    log = (workspace / ".wearhouse" / "logs" / "dbt.log").read_text().split("Running with dbt")[-1]
    found = re.findall(r"OK created .* main\.(\w+) .* in ([\d.]+)s", log)
    return ", ".join(f"{name} {seconds}" for name, seconds in found if float(seconds) >= 2)


if __name__ == "__main__":
    for measure in (time, memory):
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                measure(Path(folder))
