"""A series of refreshes gives what one scoring of the final data gives."""

import os
import re

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from refresh.landing import folder_workspace, give_models, land
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.pipeline.rollback import withdraw
from wearhouse.pipeline.running import refresh
from workspaces import published

KEYS = {"readouts": ["vehicle_id", "time_step"], "repairs": ["vehicle_id"]}
SAME = ["assets", "readouts", "asset_reasons", "predictions", "model_costs", "signal_quality"]


def change_something(random, workspace, files, step):
    """`files` holds the tables in use, in the order in which they were loaded."""
    readouts = pd.concat(table for name, table in files.items() if name.startswith("readouts"))
    some = readouts.drop_duplicates(KEYS["readouts"]).sample(25, random_state=random)
    later = [name for name in files if name.startswith("readouts/0")]
    kinds = ["new", "late", "corrected", "repeated", "repaired", "stranger"]
    kinds += ["rewritten", "withdrawn", "archived"] * bool(later)
    for number, kind in enumerate(random.choice(kinds, 4, replace=False)):
        name, old = f"readouts/{step:02}-{number}.csv", later and random.choice(later)
        shift = {"new": 400 + step, "late": -0.01 * (number + 1)}.get(kind, 0)
        table = some.assign(
            time_step=(some["time_step"] + shift).round(2), heat=some["heat"] + step
        )
        if kind == "repeated":
            land(workspace, name, (workspace.root / "readouts/first.csv").read_text())
        elif kind == "repaired":
            repairs = files["repairs/first.csv"].sample(6, random_state=random)
            name = name.replace("readouts", "repairs")
            files[name] = repairs.assign(in_study_repair=1 - repairs["in_study_repair"])
        elif kind in ("new", "late", "corrected"):
            files[name] = table
        elif kind == "stranger":
            files[name] = table.assign(vehicle_id=f"new {step} " + table["vehicle_id"])
        elif (
            old in files
            and (workspace.root / old).exists()
            and f"readouts/again {old}" not in files
        ):
            later.remove(old)
            if kind == "archived":
                (workspace.root / old).unlink()
            elif kind == "withdrawn":
                withdraw(workspace, old)
                del files[old]
            else:
                # It comes first by name, and so before this step's other files.
                fresh = {n: files.pop(n) for n in list(files) if f"/{step:02}-" in n}
                table = files[old].assign(heat=files[old]["heat"] + 7, starts=np.nan)
                files |= {f"readouts/again {old}": table} | fresh
                land(workspace, old, table)
        if name in files:
            land(workspace, name, files[name])


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEARHOUSE_TEST_SERIES", "1"))))
def test_any_series_of_files_gives_the_tables_of_one_pass(fleet, workspace, tmp_path, seed):
    random = np.random.default_rng(seed)
    files = dict(zip(["readouts/first.csv", "repairs/first.csv"], fleet, strict=True))
    for step in range(1, 5):
        change_something(random, workspace, files, step)
        assert refresh(workspace).rejections == []

    one_pass = folder_workspace(tmp_path / "one pass")
    for folder, key in KEYS.items():
        rows = pd.concat(table for name, table in files.items() if name.startswith(folder))
        land(one_pass, f"{folder}/all.csv", rows.groupby(key, as_index=False).last())
    give_models(workspace, one_pass)
    refresh(one_pass)

    # Silence depends on when files came, and so moves the priority.
    for query in [*SAME, "select * exclude (is_silent) from asset_scores order by asset_id"]:
        assert_frame_equal(published(workspace, query), published(one_pass, query))
    assert list(published(workspace, "model_versions")["version"]) == [1]
    assert len(published(workspace, "loads")) > 8


def last_run(workspace):
    log = (workspace.private / "logs" / "dbt.log").read_text()
    return log.rpartition("Running with dbt")[2]


def assets_computed(workspace):
    return int(re.search(r"int_readouts_indexed .*COMPUTED (\d+) of", last_run(workspace))[1])


def test_only_touched_assets_are_recomputed_and_faults_are_told(fleet, workspace):
    last = fleet[0].groupby("vehicle_id").tail(1).set_index("vehicle_id", drop=False)
    overruling = last.loc[["a010", "a011"]].assign(starts=[1e3, last.loc["a011", "starts"]])
    land(workspace, "readouts/good", overruling)
    land(workspace, "readouts/no time.csv", last.loc[["a020"]].assign(time_step=None))
    land(workspace, "readouts/narrow.csv", last.loc[["a021"]].drop(columns="heat"))
    land(workspace, "readouts/first.csv", last.loc[["a022"]].assign(time_step="2024-01-31"))
    land(workspace, "repairs/odd.csv", fleet[1].head(1).assign(in_study_repair="maybe"))

    outcome = refresh(workspace)

    loads = published(workspace, "from loads where load_id > 2").set_index("file")
    assert list(loads.loc["readouts/good", ["status", "conflicts", "repeated_rows"]]) == [
        *("loaded", 1, 1)
    ]
    for file, reason in {
        "readouts/no time.csv": "a readout has a time",
        "readouts/narrow.csv": "missing_columns heat",
        "readouts/first.csv": "in dates or in numbers",
        "repairs/odd.csv": "whether there was a repair",
    }.items():
        assert reason in loads.loc[file, "reason"]
        assert loads.loc[file, "reason"] in outcome.rejections
    assert assets_computed(workspace) == 2
    assert "int_advice" in last_run(workspace)
    assert not re.search("ml_candidate|comparison_|snapshot_|symbolic_", last_run(workspace))
    assert published(workspace, "select max(starts) from readouts").iloc[0, 0] == 1e3

    land(workspace, "readouts/good", overruling.assign(starts=5e3))
    refresh(workspace)
    withdraw(workspace, "readouts/good")
    assert refresh(workspace).rejections == []
    assert published(workspace, "select max(starts) from readouts").iloc[0, 0] == 1e3

    before = workspace.results.stat().st_mtime_ns
    assert not refresh(workspace).had_work
    assert workspace.results.stat().st_mtime_ns == before


def test_a_full_refresh_by_plain_dbt_keeps_loads_and_history(fleet, workspace):
    queries = ["work_list", "prediction_history", "readouts", "model_versions"]
    before = [published(workspace, query) for query in queries]
    (workspace.root / "readouts/first.csv").unlink()
    run_dbt(workspace, ["run", "--full-refresh", "--selector", "refresh"])
    for query, table in zip(queries, before, strict=True):
        assert_frame_equal(published(workspace, query), table)
    assert assets_computed(workspace) == len(fleet[1])
