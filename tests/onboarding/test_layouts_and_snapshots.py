"""`init` on the public layouts, and on tables of snapshots."""

import duckdb
import pandas as pd
import pytest

from onboarding.starting import init, run
from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.opening import open_table
from wearhouse.ingest.formats.table import reading
from wearhouse.settings.files import FileSettings
from wearhouse.workspace import SAMPLE
from workspaces import SHARED, needs_shared_data

MILLING = SAMPLE / "milling" / "operations.csv"
AS_SAVED = SHARED / "ai4i_as_saved"


def test_a_simulated_scania_folder(tmp_path):
    run("simulate", tmp_path, "--vehicles", 60, "--sample")
    with pytest.raises(WearhouseError, match="--force"):
        run("simulate", tmp_path)
    for name in ("validation_labels", "validation_operational_readouts", "train_specifications"):
        (tmp_path / f"{name}.csv").unlink()
    found, printed = init(tmp_path, "--data", tmp_path)
    assert "Gauges: coolant_temp_c, vibration_mm_s" in printed
    assert (len(found.fleet.counters), list(found.fleet.splits)) == (6, ["train", "test"])
    assert found.fleet.train.readouts == ["train_operational_readouts*.csv"]
    with pytest.raises(WearhouseError, match="left alone"):
        run("demo", tmp_path)


def test_an_empty_folder_is_left_empty(tmp_path):
    with pytest.raises(WearhouseError, match="holds no table"):
        run("init", tmp_path, "--data", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_snapshots_are_told_from_a_fleet(tmp_path):
    snapshots = init(tmp_path, "--data", MILLING)[0].snapshots
    assert (snapshots.targets, snapshots.ignore) == (["failure", "failure_type"], ["operation_id"])


def test_a_file_without_targets_goes_last(tmp_path):
    table = pd.read_csv(MILLING).drop(columns="failure_type")
    found, printed = init(tmp_path, new=table.drop(columns="failure").head(9), past=table)
    assert found.snapshots.files == ["data/past*.csv", "data/new*.csv"]
    assert "To score: new.csv" in printed


def test_what_restates_the_target_is_left_out(tmp_path):
    table = pd.read_csv(MILLING).rename(columns={"failure": "bad", "failure_type": "why"})
    table["good"] = 1 - table["bad"]
    table["worn"] = table["bad"] * (table["tool_wear_min"] > 100)
    table["night"] = table.index % 2
    with pytest.raises(WearhouseError, match="--target COLUMN"):
        init(tmp_path, operations=table)
    new = table.drop(columns=["operation_id", "bad", "why", "good", "worn"]).head(9)
    snapshots = init(tmp_path, "--target", "Bad", "--ignore", "ambient_c", a_new=new)[0].snapshots
    assert set(snapshots.ignore) == {"operation_id", "ambient_c", "why", "good", "worn"}
    assert snapshots.files == ["data/operations*.csv", "data/a_new*.csv"]


@needs_shared_data
def test_the_uci_editions_other_flags_are_never_inputs(tmp_path):
    found, _ = init(tmp_path, "--data", SHARED / "ai4i" / "ai4i2020.csv", "--target", "HDF")
    expected = ["UDI", "Product ID", "Machine failure", "TWF", "PWF", "OSF", "RNF"]
    assert found.snapshots.ignore == expected


@needs_shared_data
def test_the_rest_of_a_one_hot_set_is_no_input(tmp_path):
    found, _ = init(tmp_path, "--data", SHARED / "steel_plates", "--target", "Pastry_Fault")
    assert len(found.snapshots.ignore) == 6


@needs_shared_data
def test_the_devices_need_no_flag(tmp_path):
    data = "--data", SHARED / "devices" / "daily_telemetry.csv"
    found, _ = init(tmp_path, *data)
    assert (found.fleet.failure, found.files.date_order) == ("failure", "month_first")
    flags = "--asset", "device", "--time", "date", "--failure", "failure"
    assert init(tmp_path, *data, *flags)[0] == found


@needs_shared_data
@pytest.mark.parametrize(
    ("saved", "clean"),
    [
        ("semicolon_decimal_comma.csv", "predictive_maintenance.csv"),
        ("title_row_offset.xlsx", "predictive_maintenance.csv"),
        ("tab_separated.csv", "ai4i2020.csv"),
    ],
)
def test_ai4i_as_saved_gives_the_clean_files_data(saved, clean):
    expected = pd.read_csv(SHARED / "ai4i" / clean)
    table = open_table(AS_SAVED / saved, [], "", FileSettings())
    cells = [(table.number if table.holds_mostly_numbers(n) else table.value)(n) for n in expected]
    with reading([table]) as rows:
        found = duckdb.sql(f"select {', '.join(cells)} from {rows} order by 1").fetchall()
    assert found == list(expected.itertuples(index=False, name=None))


@needs_shared_data
@pytest.mark.parametrize(
    ("name", "message"),
    [("merge_conflict", "line 1: .* merge conflict"), ("extra_columns_footer", "10002: .* totals")],
)
def test_ai4i_with_stray_rows_is_refused(tmp_path, name, message):
    with pytest.raises(WearhouseError, match=message):
        init(tmp_path, "--data", AS_SAVED / f"{name}.csv")
