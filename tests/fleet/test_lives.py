"""Calendar time, many lives, long form and resampling, against examples worked out by hand."""

import pandas as pd
import pytest
import yaml

from wearhouse.errors import WearhouseError
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.workspace import Workspace
from workspaces import in_warehouse

PREPARE = ["run", "--select", "+int_readouts_prepared", "+int_readouts_merged", "+assets"]


def prepared(root, files, **fleet):
    for name, text in files.items():
        (root / name).write_text(text)
    fleet = {"asset": "pump", "time": "at", "counters": [], "held_out_share": 0} | fleet
    (root / "wearhouse.yml").write_text(yaml.safe_dump({"fleet": fleet}))
    run_dbt(Workspace(root), PREPARE)
    return Workspace(root)


def column(workspace, table, name):
    rows = in_warehouse(workspace, f"select {name} from {table} order by asset_id, readout_time")
    return [None if pd.isna(value) else value for value in rows[name]]


def test_a_log_cuts_a_history_into_lives(tmp_path):
    days = [1, 4, 9, 10, 11, 14, 19, 21, 29]
    readouts = "pump,at,hours,site\n" + "".join(
        f"007,2024-03-{day:02}T13:00:00+01:00,{'' if day == 11 else 10 * day},Hafen\n"
        for day in days
    )
    log = """Equipment;Date;Type;Part
007;10.03.2024 12:00;Breakdown;seal
007;12.03.2024 12:00;Breakdown;motor
007;15.03.2024 12:00;Look;Seal
007;20.03.2024 12:00;planned;seal
"""
    workspace = prepared(
        tmp_path,
        {
            "readouts.csv": readouts,
            "log.csv": log,
            "did.csv": "pump,at,action\n007,2024-03-29,replaced\n",
        },
        actions="did.csv",
        train={"readouts": "readouts.csv", "events": "log.csv"},
        event_asset="Equipment",
        event_time="Date",
        event_kind="Type",
        event_filter={"Part": "seal"},
        repairs="Breakdown",
        replacements="Planned",
        other_events="Look",
        horizons=["24 hours", "6 days"],
        counters=["hours"],
        attributes="site",
    )
    for name, expected in {
        "life": [1, 1, 1, 1, 2, 2, 2, 3, 3],
        "age": [0, 3, 8, 9, 1, 4, 9, 1, 9],
        "time_left": [9, 6, 1, 0, 9, 6, 1, 8.499988, 0.499988],
        "actual_class": [0, 1, 2, None, 0, 0, None, 0, None],
    }.items():
        assert column(workspace, "int_readouts_labelled", name) == expected, name
    # Neither a gap nor an increment reaches across a repair.
    increments = column(workspace, "int_readouts_prepared", "increment_1")
    assert increments == [None, 30, 50, 10, None, None, 50, None, 80]
    (asset,) = in_warehouse(workspace, "assets").itertuples()
    assert (asset.asset_id, asset.lives, asset.in_service, asset.site) == ("007", 3, True, "Hafen")
    # A replacement on a date comes after that day's readout.
    assert asset.observed_until == pd.Timestamp("2024-03-29 23:59:59")
    assert asset.last_time == pd.Timestamp("2024-03-29 12:00")
    labels = in_warehouse(workspace, "classes")["label"]
    assert list(labels) == ["not within 6 days", "within 6 days", "within 1 day"]


def test_long_form_over_several_files_is_resampled_within_lives(tmp_path):
    header = "pump,at,tag,reading,failed\n"
    heat = [(0, 10, 0), (20, 20, 0), (40, 60, 0), (70, 1, 1), (80, 3, 1), (90, 8, 0)]
    workspace = prepared(
        tmp_path,
        {
            "r1.csv": header + "".join(f"a,{t},Heat,{v},{f}\n" for t, v, f in heat),
            "r2.csv": header + "a,10,km,5,0\na,40,km,7,0\na,40,state,idle,0\na,20,heat ,50,0\n",
        },
        train={"readouts": "r*.csv"},
        signal="tag",
        value="reading",
        failure="failed",
        ignore="state",
        counters=["km"],
        time_unit="minutes",
        resample="1 hour",
        horizons=["1 hour"],
    )
    assert column(workspace, "int_readouts_merged", "readout_time") == [40, 80, 90]
    assert column(workspace, "int_readouts_merged", "signal_1") == [40, 2, 8]
    assert column(workspace, "int_readouts_merged", "signal_2") == [7, None, None]
    assert column(workspace, "int_readouts_labelled", "life") == [1, 1, 2]
    assert in_warehouse(workspace, "int_readouts_resent")["is_conflict"].sum() == 1


def test_plain_numbers_are_not_taken_for_days(tmp_path):
    with pytest.raises(WearhouseError, match=r"fleet\.time_unit"):
        prepared(
            tmp_path,
            {"r.csv": "pump,at,heat\na,1,2\n"},
            train={"readouts": "r.csv", "run_to_failure": True},
            horizons=["7 days"],
        )
