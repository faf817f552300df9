"""Spark against DuckDB, on more than `make test-spark` has time for. It fails on any difference.

`python benchmarks/spark_parity.py [drives] [lost_worker]`
"""

import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import psutil
from pyspark import SparkContext

from harness import change_settings, fleet_workspace, wearhouse
from standalone import kill, standalone_cluster
from wearhouse.pipeline.running import build, refresh
from wearhouse.workspace import Workspace

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from spark.parity import assert_same_builds, assert_same_preparation, assert_same_results


def pair(name: str, scratch: Path) -> tuple[Workspace, Workspace]:
    first = fleet_workspace(name, scratch)
    return Workspace(first), Workspace(shutil.copytree(first, scratch / "second"))


def drives(scratch: Path) -> str:
    on_spark, on_duckdb = pair("drives", scratch)
    assert_same_builds(on_spark, on_duckdb)
    expected = Workspace(shutil.copytree(on_duckdb.root, scratch / "expected"))
    refresh(on_spark, full_refresh=True)
    refresh(on_duckdb, full_refresh=True, target="spark")
    for workspace in (on_spark, on_duckdb):
        assert_same_results(workspace, expected, but=["work_list_changes"])
    return "the same tables and features, and the same scores from either engine's model"


def kill_when_busy(worker: psutil.Process) -> None:
    """Once both have been at work on one stage for a second or two."""
    tracker, looks = SparkContext.getOrCreate().statusTracker(), Counter[int]()
    while max(looks.values(), default=0) < 15:
        stages = filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))
        looks.update(stage.stageId for stage in stages if stage.numActiveTasks == 2)
        time.sleep(0.1)
    kill(worker)


def lost_worker(scratch: Path) -> str:
    wearhouse("simulate", scratch / "simulated_files", "--vehicles", 5000)
    on_spark, on_duckdb = pair("simulated", scratch)
    build(on_duckdb)
    with standalone_cluster(scratch) as (section, workers):
        change_settings(on_spark.root, {"spark": section})

        def on_model(name: str) -> None:
            if name == "int_counters_decumulated":
                threading.Thread(target=kill_when_busy, args=[workers[0]], daemon=True).start()

        build(on_spark, target="spark", on_model=on_model)
    assert "Lost executor" in (on_spark.private / "logs" / "spark.log").read_text()
    assert_same_preparation(on_spark, on_duckdb)
    assert_same_results(on_spark, on_duckdb)
    return "the same tables, though a worker was killed in the middle of a task"


if __name__ == "__main__":
    for check in (drives, lost_worker):
        if check.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                print(f"{check.__name__}: {check(Path(folder))}", flush=True)
