"""A year of deliveries, as they really come and in any order, gives what one clean export gives."""

import os

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from advice.plant import DAY, configured
from refresh.landing import land
from refresh.scheduler import take_in
from wearhouse.pipeline.dbt import run_dbt
from wearhouse.simulation.plant import LOG, READOUTS, simulate_plant
from workspaces import in_warehouse

SAME = ["readouts", "assets", "int_readouts_labelled", "int_known_lives", "int_calendar"]
GAUGES = ["vibration_mm_s", "bearing_temp_c", "pressure_bar"]
MONTHS = pd.date_range("2024-01-01", periods=13, freq="MS")


def prepared(workspace):
    run_dbt(workspace, ["run", "--select", *(f"+{name}" for name in SAME)])
    return {name: in_warehouse(workspace, name) for name in SAME}


@pytest.fixture(scope="module")
def year(tmp_path_factory):
    folder = tmp_path_factory.mktemp("year")
    simulate_plant(folder / "simulated", pumps=24, days=366, seed=3)
    readouts = pd.read_csv(
        folder / "simulated" / READOUTS, dtype={"pump": str}, parse_dates=["timestamp"]
    )
    log = pd.read_csv(folder / "simulated" / LOG, sep=";", dtype=str)
    log.columns = ["order", "pump", "timestamp", "kind"]
    log["timestamp"] = pd.to_datetime(log["timestamp"], dayfirst=True)
    workspace = configured(folder, event_id="order")
    land(workspace, "readouts.csv", readouts)
    land(workspace, "log.csv", log)
    clean = prepared(workspace)
    assert in_warehouse(workspace, "findings").empty
    return readouts, log, clean


def spoiled(random, window, known, fault):
    """A window of readouts with a fault in what `known` says has been delivered before."""
    window = window.copy()
    some = window.index[window.index.isin(known) & (random.random(len(window)) < 0.3)]
    if fault == "blanks":
        window.loc[some, GAUGES] = np.nan
    elif fault == "codes":
        window.loc[some, GAUGES[0]] = random.choice([-999, 9999])
    elif fault == "ids" and len(known):
        window["pump"] = window["pump"].str.lstrip("0")
    elif fault == "year":
        stray = window.sample(1, random_state=random)
        stray["timestamp"] += pd.DateOffset(years=int(random.choice([-10, 48])))
        window = pd.concat([window, stray])
    return window.sample(frac=1, random_state=random) if fault == "order" else window


def miswritten(random, entries, fault):
    """An earlier export of a log, in which one entry was not yet right."""
    entries, row = entries.copy(), random.choice(entries.index)
    if fault == "date":
        entries.loc[row, "timestamp"] -= 9 * DAY
    elif fault == "kind":
        entries.loc[row, "kind"] = (
            "Breakdown" if entries["kind"][row] != "Breakdown" else "Inspection"
        )
    else:
        entries.loc[row, "timestamp"] += pd.DateOffset(years=28)
    return entries


@pytest.mark.parametrize("seed", range(int(os.environ.get("WEARHOUSE_TEST_SERIES", "1"))))
def test_the_result_is_that_of_one_clean_export(year, tmp_path, seed):
    (readouts, log, clean), random = year, np.random.default_rng(seed)
    workspace, known = configured(tmp_path, event_id="order"), pd.Index([])
    faults = random.permutation(["blanks", "codes", "ids", "year", "order", "moved away"] * 2)
    for month, fault in zip(random.permutation(12), faults, strict=True):
        start, end = MONTHS[month] - int(random.integers(5, 40)) * DAY, MONTHS[month + 1]
        window, entries = (t[t["timestamp"].between(start, end)] for t in (readouts, log))
        suffix = random.choice(["", "", f" {month}"])
        if fault == "moved away" and len(known):
            for path in tmp_path.glob("*.csv"):
                path.unlink()
            take_in(workspace)
        land(workspace, f"readouts{suffix}.csv", spoiled(random, window, known, fault))
        if len(entries) and random.random() < 0.4:
            wrong = miswritten(random, entries, random.choice(["date", "kind", "year"]))
            land(workspace, f"log{random.choice(['', ' draft'])}.csv", wrong)
            take_in(workspace)
        land(workspace, f"log{suffix}.csv", entries)
        take_in(workspace)
        known = known.union(window.index)

    for name, table in prepared(workspace).items():
        assert_frame_equal(table, clean[name], obj=name)
