"""What a log's entries and reach, a repeated hour and changing attributes make of the labels."""

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import yaml

from refresh.landing import land
from wearhouse.hazard.attributes import Attribute, encode_attributes
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.workspace import Workspace
from workspaces import in_warehouse

DAYS = pd.date_range("2024-01-01 14:00", periods=366)
HEADER = "order,pump,at,kind\n"
FIRST = """\
11,a,2024-08-05 10:00,failure
12,b,2024-08-05 10:00,failure
13,c,2024-08-05 10:00,failure
13,c,2024-08-09 08:00,failure
14,d,2024-08-05 10:00,failure
15,d,2024-08-06 09:00,failure
16,e,2024-08-05 10:00,failure
17,f,2024-08-05,failure
18,g,2024-08-05 10:00,failure
"""
SECOND = """\
11,a,2024-08-15 10:00,failure
12,b,2024-08-05 10:00,look
19,e,2024-08-05 10:00,planned
18,h,2024-08-05 10:00,failure
"""


@pytest.fixture(scope="module")
def plant(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("logs"))
    readouts = pd.MultiIndex.from_product([[*"abcdefgh"], DAYS], names=["pump", "at"]).to_frame()
    is_away = (readouts["pump"] == "a") & readouts["at"].between("2024-08-13", "2024-08-16")
    readouts = readouts.assign(site=np.where(is_away, "workshop", "north"), heat=50.5)
    land(workspace, "readouts 1.csv", readouts)
    night = [f"h,2024-10-27 0{hour}:30,north,{heat}\n" for heat, hour in enumerate("1223")]
    land(workspace, "readouts 2.csv", "pump,at,site,heat\n" + "".join(night))
    looks = [f"L{day:%j},b,{day},look\n" for day in [*DAYS[60:121:2], *DAYS[182:305:2]]]
    land(workspace, "log 1.csv", HEADER + FIRST + "".join(looks))
    land(workspace, "log 2.csv", HEADER + SECOND)
    fleet = {"asset": "pump", "time": "at", "counters": [], "horizons": ["7 days", "14 days"]}
    fleet |= {"event_id": "order", "event_kind": "kind", "attributes": "site"}
    fleet |= {"repairs": "failure", "replacements": "planned", "other_events": "look"}
    fleet["train"] = {"readouts": "readouts*.csv", "events": "log*.csv"}
    files = {"time_zone": "Europe/Stockholm"}
    workspace.settings_file.write_text(yaml.safe_dump({"fleet": fleet, "files": files}))
    run_dbt(workspace, ["run", "--select", "+int_training_points", "+readouts"])
    return workspace


def in_utc(days):
    return pd.to_datetime((days * 86400).round(), unit="s")


def test_an_entry_counts_once_as_it_was_last_written(plant):
    ends = in_warehouse(plant, "select * from int_life_ends order by asset_id")
    assert list(zip(ends["asset_id"], in_utc(ends["failed_at"]).astype(str), strict=True)) == [
        ("a", "2024-08-15 08:00:00"),
        ("c", "2024-08-05 08:00:00"),
        ("d", "2024-08-05 08:00:00"),
        ("e", "2024-08-05 08:00:00"),
        ("f", "2024-08-04 22:00:00"),
        ("h", "2024-08-05 08:00:00"),
    ]


def test_a_repair_with_only_a_date_keeps_that_days_readout_in_the_old_life(plant):
    query = "from int_readouts_labelled where asset_id = 'f' and readout_number between 217 and 219"
    rows = in_warehouse(plant, f"{query} order by readout_number")
    assert list(rows["life"]) == [1, 1, 2]
    assert list(rows["is_too_late"]) == [False, True, False]


def test_time_outside_the_log_is_never_healthy(plant):
    begins, ends = pd.Timestamp("2024-03-01 13:00"), pd.Timestamp("2024-10-31 13:00")
    gap = pd.Timestamp("2024-04-30 12:01"), pd.Timestamp("2024-07-01 11:59")
    points = in_warehouse(
        plant,
        "select readout_time, points.time_left from int_training_points as points "
        "join int_readouts_labelled using (asset_id, readout_number)",
    )
    assert in_utc(points["readout_time"]).min() == begins
    watched_until = in_utc(points["readout_time"] + points["time_left"])
    assert watched_until.max() == ends
    assert list(watched_until < gap[0]) == list(in_utc(points["readout_time"]) < gap[1])
    classed = in_warehouse(plant, "from int_readouts_labelled where actual_class is not null")
    assert in_utc(classed["readout_time"]).between(begins, ends - pd.Timedelta(days=14)).all()
    assert list(in_warehouse(plant, "findings")["gap_in_the_log"].dropna()) == [
        "The log has no entry from 2024-01-01 to 2024-03-01, though the fleet reported.",
        "The log has no entry from 2024-04-30 to 2024-07-01, though the fleet reported.",
        "The log has no entry from 2024-10-31 to 2024-12-31, though the fleet reported.",
    ]


def test_the_repeated_hour_gives_two_readouts(plant):
    night = in_warehouse(plant, "select readout_time from readouts where heat < 5 order by heat")
    assert list(night["readout_time"]) == list(
        pd.date_range("2024-10-26 23:30", freq="h", periods=4)
    )


def test_an_attribute_has_the_value_of_its_time(plant):
    with duckdb.connect(plant.warehouse, read_only=True) as session:
        assets = session.sql("from int_assets order by asset_id").to_arrow_table()
    points = pa.table({"asset_id": [*"aaaaab"], "readout_number": [1, 225, 226, 228, 229, 226]})
    site = Attribute("attribute_1", ["north", "workshop"])
    assert encode_attributes([site], assets, points).ravel().tolist() == [0, 0, 1, 1, 0, 0]
