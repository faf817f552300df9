"""A readout that may show the failure itself is neither learned from nor counted as a warning."""

import numpy as np
import pandas as pd
import pytest
import yaml

from commands import wearhouse
from refresh.landing import land
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.pipeline.running import build, replay
from wearhouse.workspace import Workspace
from workspaces import in_warehouse, published

FLEET = {"asset": "pump", "time": "at", "counters": [], "horizons": ["3 days", "7 days"]}
LOGGED = {"train": {"readouts": "readouts.csv", "events": "log.csv"}}


def workspace_with(root, readouts, log=None, *, zone="UTC", **fleet):
    workspace = Workspace(root)
    settings = {"fleet": FLEET | fleet, "files": {"time_zone": zone}}
    workspace.settings_file.write_text(yaml.safe_dump(settings))
    land(workspace, "readouts.csv", readouts)
    if log is not None:
        land(workspace, "log.csv", log)
    return workspace


def test_random_failures_with_a_dip_on_the_day_are_not_caught(tmp_path):
    random = np.random.default_rng(0)
    days = pd.date_range("2024-01-01", periods=250).strftime("%Y-%m-%d")
    rows = pd.MultiIndex.from_product([range(40), days], names=["pump", "at"]).to_frame(index=False)
    fails = random.random(len(rows)) < 1 / 70
    readouts = rows.assign(hours=random.normal(20 - 12 * fails).round(2))
    workspace = workspace_with(tmp_path, readouts, rows[fails], review_every="1 day", **LOGGED)

    assert "such as 2024-03-31" in wearhouse("replay", tmp_path, "--from", "01/07/24", fails=True)
    with pytest.raises(WearhouseError, match="the records run from 2024-01-01"):
        replay(workspace, "2023-07-01")
    assert "Run to failure" in wearhouse("replay", tmp_path, "--from", "2024-07-01")
    assert published(workspace, "show tables")["name"].tolist() == [
        "replay_costs",
        "replay_decisions",
    ]
    assert "published nothing yet" in wearhouse("status", tmp_path)
    build(workspace)

    for table in ("backtest", "forward_test", "replay_costs"):
        own = published(workspace, f"from {table} where policy = 'model'").iloc[0]
        assert own["failures_caught"] < 0.2 * own["failures"] > 5
    listed = published(workspace, "work_list")
    assert listed["caution"].str.contains("does not beat running to failure").all()
    assert listed["risk_within_7_days"].mean() == pytest.approx(1 - (69 / 70) ** 7, rel=0.25)


def too_late(workspace):
    run_dbt(workspace, ["run", "--select", "+int_readouts_labelled"])
    rows = in_warehouse(workspace, "from int_readouts_labelled order by asset_id, readout_number")
    assert rows.query("is_too_late")["actual_class"].isna().all()
    return rows.query("is_too_late").groupby("asset_id")["readout_number"].agg(list).to_dict()


def test_a_readout_with_only_a_date_is_too_late_on_the_day_of_a_timed_failure(tmp_path):
    times = {"days": "", "mornings": " 06:00", "at once": " 14:00"}
    readouts = "pump,at,hours\n" + "".join(
        f"{pump},2024-03-{day}{clock},1\n" for pump, clock in times.items() for day in (29, 30, 31)
    )
    # The clocks go forward that night.
    log = "pump,at\n" + "".join(f"{pump},2024-03-31 14:00\n" for pump in times)
    workspace = workspace_with(tmp_path, readouts, log, zone="Europe/Berlin", **LOGGED)
    assert too_late(workspace) == {"days": [3], "at once": [3]}


def test_every_readout_of_a_run_of_flags_is_too_late(tmp_path):
    flags = [0, 0, 1, 1, 1, 0, 1, 0]
    readouts = "pump,at,hours,down\n" + "".join(
        f"a,2024-03-0{day} 08:00,1,{flag}\n" for day, flag in enumerate(flags, 1)
    )
    workspace = workspace_with(
        tmp_path, readouts, train={"readouts": "readouts.csv"}, failure="down"
    )
    assert too_late(workspace) == {"a": [3, 4, 5, 7]}
    assert (
        in_warehouse(workspace, "select max(time_left) from int_readouts_labelled").iloc[0, 0] == 2
    )
