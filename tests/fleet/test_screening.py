"""What cannot be true is set aside and told. A real fault, however extreme, is left alone."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml

from refresh.landing import land
from wearhouse.checks.unit_changes import find_unit_changes
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.workspace import Workspace
from workspaces import in_warehouse

DAYS = pd.date_range("2024-01-01 06:00", periods=120)
PUMPS = [f"{number:03}" for number in range(1, 41)]


def steady_readouts():
    random = np.random.default_rng(0)
    table = pd.DataFrame(index=pd.MultiIndex.from_product([PUMPS, DAYS], names=["pump", "at"]))
    for name, level in {"shake": 2.5, "heat": 60, "flow": 40, "speed": 1000, "leak": 5}.items():
        table[name] = (level * random.normal(1, 0.05, len(table))).round(2)
    table["speed"] = table["speed"].round().where(random.random(len(table)) > 0.1, 0)
    return table.assign(hours=np.tile(np.arange(900, 1020), len(PUMPS)), alarms=0.0)


@pytest.fixture(scope="module")
def screened(tmp_path_factory):
    table, week = steady_readouts(), slice(DAYS[-7], None)
    for pump, when, columns, value in [
        ("001", week, "shake", -999),
        ("002", week, ["heat", "hours"], 0),
        ("003", DAYS[-1], "heat", 9999),
        ("004", week, "shake", np.linspace(31.5, 55.5, 7)),
        ("005", week, "heat", np.linspace(300, 412, 7)),
        ("014", week, "heat", 58.31),
        ("015", DAYS[9], "heat", 123456.7),
        ("016", week, "leak", -1),
        ("006", week, "heat", -7777),
        ("007", week, "leak", np.linspace(3, 0, 7) ** 3 / 9),
        ("008", week, "shake", np.nan),
        ("009", DAYS[3], "shake", -999),
        (slice(None), slice(DAYS[-3], None), "alarms", 40),
    ]:
        table.loc[(pump, when), columns] = value
    table.loc[(slice(None), slice(DAYS[-2], None)), "flow"] *= 3.6
    table.loc["030":, "flow"] *= 10
    table.loc[(slice("020", "025"), week), "shake"] /= 25.4
    table.loc[(slice("026", "029"), week), "shake"] *= 12
    table.loc[("017", week), "heat"] /= 25.4
    table = table.reset_index().astype({"shake": object})
    table.loc[500, "shake"] = "Bad Input"
    strays = (
        table.query("pump == '010'").tail(2).assign(at=["2025-04-28 06:00", "2014-04-29 06:00"])
    )
    late = (table["at"] == DAYS[-1]) & (table["pump"] == "011")

    workspace = Workspace(tmp_path_factory.mktemp("screened"))
    land(workspace, "readouts 1.csv", pd.concat([table[~late], strays]))
    land(workspace, "readouts 2.csv", table[late].assign(pump="11"))
    entries = [(pump, DAYS[int(2.8 * n)], "failure") for n, pump in enumerate(PUMPS)]
    entries += [("012", "2052-03-01 10:00", "failure"), ("13", "2026-05-01 10:00", "planned")]
    land(workspace, "log.csv", pd.DataFrame(entries, columns=["pump", "at", "kind"]))
    fleet = {
        "asset": "pump",
        "time": "at",
        "counters": ["hours"],
        "horizons": ["7 days", "14 days"],
    }
    fleet |= {"event_kind": "kind", "repairs": "failure", "replacements": "planned"}
    fleet["train"] = {"readouts": "readouts*.csv", "events": "log.csv"}
    files = {"missing_values": [-7777, "bad input"]}
    workspace.settings_file.write_text(yaml.safe_dump({"fleet": fleet, "files": files}))
    wanted = "readouts", "set_aside", "int_data_warnings", "prepared_checks", "int_asset_statuses"
    run_dbt(workspace, ["run", "--select", *(f"+{name}" for name in wanted)])
    return workspace


def test_what_cannot_be_true_is_set_aside_and_nothing_else(screened):
    found = in_warehouse(screened, "select asset_id, reason, signal, row_count from set_aside")
    in_other_unit = found[found["reason"] == "other unit"]
    assert set(map(tuple, found.drop(in_other_unit.index).fillna("").to_numpy())) == {
        ("001", "missing-value code", "shake", 7),
        ("002", "dead sensor", "heat", 7),
        ("002", "dead sensor", "hours", 7),
        ("003", "missing-value code", "heat", 1),
        ("009", "missing-value code", "shake", 1),
        ("010", "stray date", "", 1),
        ("012", "entry ahead", "", 1),
        ("013", "entry ahead", "", 1),
        ("016", "missing-value code", "leak", 7),
    }
    assert set(map(tuple, in_other_unit[["asset_id", "signal", "row_count"]].to_numpy())) == {
        *((pump, "flow", 2) for pump in PUMPS),
        *((pump, "shake", 7) for pump in PUMPS[19:25]),
    }


def test_the_last_good_value_holds_and_a_real_fault_stays(screened):
    readouts = in_warehouse(screened, "readouts").set_index(["asset_id", "readout_time"])
    last, before = (readouts.xs(DAYS[day], level=1) for day in (-1, -8))
    for pump, signal in [("001", "shake"), ("002", "heat"), ("002", "hours"), ("006", "heat")]:
        assert last.loc[pump, signal] == before.loc[pump, signal]
    assert [last["shake"]["004"], last["heat"]["005"], last["leak"]["007"]] == [55.5, 412, 0]
    assert (last["flow"] / before["flow"]).between(0.7, 1.4).all()
    assert (last.loc["026":"029", "shake"] > 20).all()
    assert (last["alarms"] == 40).all()
    assert 999 in readouts["hours"].to_numpy()
    assert 999 in readouts["speed"].to_numpy()


def test_every_asset_stays_in_service_and_in_sight(screened):
    statuses = in_warehouse(screened, "int_asset_statuses")
    assert list(statuses["asset_id"]) == PUMPS
    assert set(statuses["status"]) == {"open"}
    assert not statuses["is_silent"].any()
    warnings = in_warehouse(screened, "int_data_warnings").set_index("asset_id")["data_warning"]
    assert "shake reads -999 in 7 readouts from 2024-04-23 to 2024-04-29" in warnings["001"]
    assert "heat has had no value since 2024-04-23" in warnings["006"]
    assert "shake has had no value since 2024-04-23" in warnings["008"]
    assert "a repair is dated 2052-03-01" in warnings["012"]
    assert "heat is stuck at 58.31" in warnings["014"]
    assert "heat has collapsed to 2." in warnings["017"]
    assert "shake" not in warnings["004"] + warnings["009"] + warnings["026"]


def test_each_kind_is_a_warning_with_its_place_and_remedy(screened):
    query = "from (from input_checks union from prepared_checks) where status <> 'passed'"
    said = " ".join(in_warehouse(screened, query)["summary"])
    assert float(re.search(r"flow is (\S+) times", said)[1]) == pytest.approx(3.6, rel=0.05)
    for sentence in [
        "Asset 003: heat reads 9999 on 2024-04-29 (readouts 1.csv, row 360).",
        "files.missing_values",
        "times its usual size in 2 readouts from 2024-04-28 to 2024-04-29 (readouts",
        "Asset 010: a readout is dated 2025-04-28",
        "The id 11 in readouts 2.csv was read as 011.",
        "alarms has a median value of 40",
    ]:
        assert sentence in said


def test_last_years_date_overwrites_nothing_but_an_old_correction_does(tmp_path):
    days, workspace = pd.date_range("2024-01-01", "2025-01-02"), Workspace(tmp_path)
    table = pd.DataFrame({"pump": "a", "at": days, "heat": np.arange(len(days)) + 0.5})
    land(workspace, "readouts 1.csv", table[:-2])
    land(workspace, "readouts 2.csv", table[-2:].assign(at=days[:2]))
    land(workspace, "readouts 3.csv", table[100:101].assign(heat=7.25))
    land(workspace, "log.csv", "pump,at\n")
    fleet = {"asset": "pump", "time": "at", "counters": []}
    fleet["train"] = {"readouts": "readouts*.csv", "events": "log.csv"}
    workspace.settings_file.write_text(yaml.safe_dump({"fleet": fleet}))
    run_dbt(workspace, ["run", "--select", "+readouts"])
    assert list(in_warehouse(workspace, "readouts")["heat"][[0, 1, 100]]) == [0.5, 1.5, 7.25]
    (finding,) = in_warehouse(workspace, "int_set_aside")["finding"]
    assert finding == "2 readouts are dated from 2024-01-01 to 2024-01-02"


def test_an_entry_waits_for_its_day_or_for_ages_to_get_there(tmp_path):
    today = pd.Timestamp.now("UTC").tz_localize(None).floor("D")
    for name, (times, soon, ahead) in {
        "dates": (today - pd.to_timedelta([9, 2], "D"), today, today + pd.Timedelta(hours=36)),
        "ages": ([450, 460], 470, 4600),
    }.items():
        (tmp_path / name).mkdir()
        workspace = Workspace(tmp_path / name)
        land(workspace, "r.csv", pd.DataFrame({"pump": [*"aabb"], "at": [*times] * 2, "heat": 1}))
        land(workspace, "log.csv", f"pump,at\na,{soon}\nb,{ahead}\n")
        fleet = {"asset": "pump", "time": "at", "train": {"readouts": "r.csv", "events": "log.csv"}}
        workspace.settings_file.write_text(yaml.safe_dump({"fleet": fleet}))
        run_dbt(workspace, ["run", "--select", "+int_life_ends"])
        assert list(in_warehouse(workspace, "int_life_ends")["asset_id"]) == ["a"]


@pytest.mark.parametrize("seed", range(3))
def test_noise_is_no_change_of_unit(seed):
    random, names = (
        np.random.default_rng(seed),
        [f"{stem}_{n}" for stem in ("level", "first") for n in range(50)],
    )
    levels = pd.DataFrame(random.uniform(0, 10, (180, 100)), columns=names)
    levels = levels.assign(asset_id=range(180), period=np.repeat([1, 2, 3], 60))
    assert len(find_unit_changes(levels, is_dated=False)) == 0
