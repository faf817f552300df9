"""`init` on a fleet's own exports: what it finds by itself, and where it asks."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from files.tables import quickly, write_workbook
from onboarding.starting import days_to_breakdown, flagged_plant, init, plant, run
from wearhouse.errors import WearhouseError
from wearhouse.onboarding import sampling
from wearhouse.onboarding.rendering import inline
from wearhouse.settings.reading import read_yaml

COUNTERS = ["running_hours", "starts"]
KEYS = ["timestamp", "pump", "site", "model"]


def assert_is_the_plant(fleet):
    assert (fleet.asset, fleet.time, sorted(fleet.counters)) == ("pump", "timestamp", COUNTERS)
    assert (fleet.event_asset, fleet.event_time, fleet.event_kind) == ("Equipment", "Date", "Type")
    assert (fleet.repairs, fleet.replacements) == (["Breakdown"], ["Preventive"])
    assert (fleet.horizons, fleet.time_unit) == ([7, 14, 30], "days")


def test_an_export_and_a_log_need_no_flag_and_nothing_is_overwritten(tmp_path):
    run("simulate", tmp_path, "--plant")
    found, printed = init(tmp_path, "--data", tmp_path)
    assert_is_the_plant(found.fleet)
    assert (found.fleet.attributes, found.fleet.ignore) == (["site", "model"], [])
    assert (found.files.date_order, found.fleet.resample) == ("day_first", None)
    assert found.fleet.train.readouts == ["readouts*.csv"]
    assert "readouts come every 1 day" in printed
    for again in (["init", tmp_path, "--data", tmp_path], ["simulate", tmp_path, "--plant"]):
        with pytest.raises(WearhouseError, match="--force"):
            run(*again)


@pytest.mark.parametrize(("signal", "value"), [("tag", "value"), ("Messgröße", "Zahl")])
def test_long_form(tmp_path, signal, value):
    readouts, log = plant()
    readouts["RUL"] = days_to_breakdown(readouts, log)
    long = readouts.melt(KEYS, var_name=signal, value_name=value)
    long["unit"] = long[signal].str[-1]
    fleet = init(tmp_path, "--asset", "pump", export=long, log=log)[0].fleet
    assert_is_the_plant(fleet)
    assert (fleet.signal, fleet.value, fleet.ignore) == (signal, value, ["unit", "RUL"])
    assert init(tmp_path)[0].fleet == fleet


def test_sheets_and_database_tables(tmp_path):
    readouts, log = plant()
    sheets = {name: [list(t), *t.to_numpy()] for name, t in [("Data", readouts), ("Jobs", log)]}
    book = write_workbook(tmp_path / "plant.xlsx", Notes=[["Exported by Bo"]], **sheets)
    found, printed = init(tmp_path, "--data", book)
    assert_is_the_plant(found.fleet)
    assert found.fleet.train.events == ["plant.xlsx#Jobs"]
    assert "Not used: plant.xlsx#Notes" in printed

    with duckdb.connect(tmp_path / "plant.duckdb") as session:
        session.execute("create table r as from readouts; create table j as from log")
    parts = "--data", tmp_path / "plant.duckdb#r", "--failure", tmp_path / "plant.duckdb#j"
    assert_is_the_plant(init(tmp_path, *parts)[0].fleet)


def test_a_sample_of_many_files_gives_the_same(tmp_path, monkeypatch):
    readouts, log = plant()
    folder = tmp_path / "data" / "daily"
    folder.mkdir(parents=True)
    for month, rows in readouts.groupby(readouts["timestamp"].dt.to_period("M")):
        later = rows.iloc[:, ::-1].assign(noise_db=rows.index % 7) if month.year > 2024 else rows
        later.to_csv(folder / f"{month}.csv.gz", index=False)
    (folder / ".DS_Store").write_bytes(b"\0")
    monkeypatch.setattr(sampling, "_SAMPLE_BYTES", 60_000)
    found, printed = init(tmp_path, log=log)
    assert (found.fleet.train.readouts, found.fleet.counters) == (["data/daily"], COUNTERS)
    assert "sampled" in printed
    assert "noise_db" in printed


@pytest.mark.parametrize(
    ("names", "other", "expected"),
    [
        (["week_01", "week_02"], "log", ["data/week*.csv"]),
        (["2024-01", "2024-02"], "log", ["data/[0-9]*.csv"]),
        (["a[1]"], "log", ["data/a[[]1]*.csv"]),
        (["plant"], "plant_log", ["data/plant.csv"]),
    ],
)
def test_patterns_leave_room_for_later_files_and_match_no_other(tmp_path, names, other, expected):
    readouts, log = plant()
    found, _ = init(tmp_path, **dict.fromkeys(names, readouts), **{other: log})
    assert found.fleet.train.readouts == expected


def test_ids_and_leaks_are_left_out_whatever_their_names(tmp_path):
    readouts, log = plant()
    left = days_to_breakdown(readouts, log)
    leaks = {
        "row": readouts.index + 1,
        "x1": readouts.index + 500,
        "name": "Pump " + readouts["pump"],
        "month": readouts["timestamp"].dt.month,
        "note": np.where(readouts.index % 99, None, readouts["site"]),
        "DaysToFailure": 1,
        "x2": left.clip(upper=90).fillna(90),
        "x3": (left < 10).astype(int),
        "x4": np.where(left == 0, "seal", None),
    }
    honest = {
        "days_since_repair": readouts.index // 16 % 90,
        "days_to_service": -(readouts.index // 16) % 90,
        "fuel_remaining": readouts["pressure_bar"] * 9,
        "alarm": (readouts["vibration_mm_s"] > 4).astype(int),
    }
    found, printed = init(tmp_path, export=readouts.assign(**leaks, **honest), log=log)
    assert found.fleet.ignore == list(leaks)
    assert "Left out (gives the outcome away): DaysToFailure, x2, x3, x4" in printed


def test_a_flag_among_flags(tmp_path):
    readouts = flagged_plant()
    readouts["seal_failure"] = readouts["failed"] * (readouts.index % 2)
    readouts["failed"] = readouts["failed"].map({0: "", 1: "Yes"})
    fleet = init(tmp_path, export=readouts.iloc[:, ::-1])[0].fleet
    assert (fleet.failure, fleet.ignore) == ("failed", ["seal_failure"])


def test_columns_named_in_another_language(tmp_path):
    readouts, log = plant()
    readouts.columns = ["时间", "泵", "厂", "型号", *"甲乙丙丁戊"]
    log.columns = ["单", "设备", "日期", "类"]
    log = log[log["类"] == "Breakdown"].drop(columns="类")
    fleet = init(tmp_path, 数据=readouts, 维修=log)[0].fleet
    assert (fleet.asset, fleet.event_asset, fleet.counters) == ("泵", "设备", ["甲", "乙"])


def test_numeric_time_with_outcomes_and_a_register(tmp_path):
    readouts = plant()[0].drop(columns=["timestamp", "site", "model"])
    readouts.insert(0, "cycle", readouts.groupby("pump").cumcount())
    ends = readouts.groupby("pump", as_index=False)["cycle"].max().rename(columns={"cycle": "age"})
    register = ends[["pump"]].assign(depot="north", installed="2020-05-01", total_life_left=3)
    tables = {"export": readouts, "ends": ends.assign(repaired=ends.index % 2), "pumps": register}
    fleet = init(tmp_path, **tables)[0].fleet
    assert (fleet.time, fleet.outcome_time, fleet.outcome_repaired) == ("cycle", "age", "repaired")
    assert (fleet.train.outcomes, fleet.train.attributes) == (
        ["data/ends*.csv"],
        ["data/pumps*.csv"],
    )
    assert (fleet.ignore, fleet.horizons) == (["installed", "total_life_left"], [10, 20, 50])
    flags = "--run-to-failure", "--time-unit", "days", "--horizon", "2 weeks", "--horizon", "3"
    fleet = init(tmp_path, "--data", tmp_path / "data/export.csv", *flags)[0].fleet
    assert (fleet.train.run_to_failure, fleet.horizons) == (True, [3, 14])


def test_dense_telemetry_is_resampled(tmp_path):
    times = pd.date_range("2024-01-01", periods=9000, freq="min", tz="Europe/Oslo")
    one = pd.DataFrame({"at": times, "load": np.sin(range(9000)), "failure": times == times[-1]})
    fleet = init(tmp_path, export=pd.concat(one.assign(machine=m) for m in "abc"))[0].fleet
    assert [24 * span for span in (*fleet.horizons, fleet.resample)] == pytest.approx(
        [8, 12, 24, 0.5]
    )


def test_the_log_among_several_and_one_of_its_components(tmp_path):
    readouts, log = plant()
    failures = log[["Equipment"]].assign(
        closed=log["Date"] + pd.Timedelta(days=2),
        opened=log["Date"],
        part=np.where(log.index % 2, "seal", "Bearing"),
    )
    tables = {"export": readouts, "failures": failures, "alarms": log[["Equipment", "Date"]]}
    found, printed = init(tmp_path, "--component", "bearing", **tables)
    assert (found.fleet.event_time, found.fleet.event_filter) == ("opened", {"part": ["Bearing"]})
    assert "Not used: alarms.csv" in printed


def test_kinds_of_event_in_unknown_words_are_asked_for(tmp_path):
    readouts, log = plant()
    log["Type"] = log["Type"].map({"Breakdown": "AU", "Preventive": "FU", "Inspection": "Rond"})
    with pytest.raises(WearhouseError, match=r"'Type' holds AU, FU, Rond. Add --repair"):
        init(tmp_path, export=readouts, log=log)
    fleet = init(tmp_path, "--repair", "au", "--replacement", "FU")[0].fleet
    assert (fleet.repairs, fleet.replacements, fleet.other_events) == (["AU"], ["FU"], ["Rond"])
    assert init(tmp_path, "--ignore", "Type")[0].fleet.event_kind is None


def test_the_order_of_day_and_month_is_never_guessed(tmp_path):
    readouts = flagged_plant()
    dated = readouts.assign(timestamp=readouts["timestamp"].dt.strftime("%m/%d/%Y"))
    is_early = readouts["timestamp"].dt.day <= 12
    with pytest.raises(WearhouseError, match=r"'01/02/2024' .* Add --date-order"):
        init(tmp_path, early=dated[is_early])
    assert init(tmp_path, "--date-order", "day_first")[0].files.date_order == "day_first"
    assert init(tmp_path, late=dated[~is_early])[0].files.date_order == "month_first"


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (lambda t: t.drop(columns="failed"), [], "when the assets .* failed. Add --failure"),
        (lambda t: t.assign(failed=(t.index > 5000) * 1), [], "Columns of flags: failed"),
        (lambda t: t.drop(columns="pump"), [], "is the asset: .* Add --asset"),
        (lambda t: t.assign(date=t["timestamp"] + pd.to_timedelta(t.index, "s")), [], "Add --time"),
        (lambda t: t, ["--asset", "pmup"], "--asset names 'pmup'.* nearest is 'pump'"),
        (lambda t: t, ["--ignore", "nothing"], "--ignore names 'nothing'"),
        (lambda t: t, ["--failure", "site"], "holds Hafen"),
        (lambda t: t, ["--time", "site", "--asset", "pump"], "no number, date or timestamp"),
        (lambda t: t, ["--horizon", "7 moons"], "needs one of the units"),
        (lambda t: t, ["--time-zone", "Mars"], "is not a zone"),
        (lambda t: t, ["--component", "seal"], "need a repair log"),
        (lambda t: t[["timestamp", "pump", "failed"]], [], "has no signal"),
        (lambda t: t, ["--time", "running_hours", "--horizon", "7 days"], "Add --time-unit"),
        (lambda t: t.head(1).reindex(columns=map("s{}".format, range(2001))), [], "limit is 2,000"),
        (lambda t: t.head(0), [], "no rows"),
        (lambda t: t.replace({"starts": {500: "many"}}), [], r"line \d+: 'many' .* --ignore"),
    ],
)
def test_what_cannot_be_told_is_asked_for(tmp_path, change, flags, message):
    with pytest.raises(WearhouseError, match=message):
        init(tmp_path, *flags, export=change(flagged_plant()))
    assert not (tmp_path / "wearhouse.yml").exists()


def test_a_log_that_lost_its_leading_zeros(tmp_path):
    readouts, log = plant()
    with pytest.raises(WearhouseError, match="'Equipment' differs from them in leading zeros"):
        init(tmp_path, export=readouts, log=log.astype({"Equipment": int}))


@settings(quickly, max_examples=200)
@given(st.text() | st.text("01_.:-ex nol#{'\"") | st.sampled_from(["on", "null", "1 e", "a: b"]))
def test_any_name_stays_text_in_the_settings(tmp_path, name):
    (tmp_path / "a.yml").write_text(f"a: {inline([name])}\n# {inline(name)}: x", encoding="utf-8")
    assert read_yaml(tmp_path / "a.yml") == {"a": [name]}
