"""The target `spark` gives what DuckDB gives. Real Spark, on this machine."""

import shutil

import numpy as np
import pandas as pd
import pytest
import yaml

from refresh.landing import QUICK, copied, land
from spark.parity import assert_same_builds, assert_same_preparation, assert_same_results
from wearhouse.cli.app import app
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.rollback import withdraw
from wearhouse.pipeline.running import build, refresh
from wearhouse.steps import linked_readouts
from wearhouse.workspace import SAMPLE, Workspace
from workspaces import in_warehouse, make_workspace, published, random_fleet

# The JVM of the first test serves all. Its optimising compiler would not pay on so few rows.
SPARK = {"conf": {"spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1", "spark.task.cpus": 1}}
SUITE = """
expectations:
  - type: expect_column_values_to_be_between
    kwargs: {column: heat, max_value: 76}
    severity: warning
  - type: expect_column_mean_to_be_between
    kwargs: {column: heat, max_value: 1}
    severity: warning
"""


def test_the_sample_builds_alike_and_sparks_model_scores_alike_on_duckdb(tmp_path):
    on_spark = Workspace(tmp_path / "engine=spark")
    shutil.copytree(SAMPLE / "fleet", on_spark.root / "fleet")
    fleet = yaml.safe_load((SAMPLE / "wearhouse.yml").read_text())["fleet"]
    on_spark.settings_file.write_text(yaml.safe_dump({"fleet": fleet, "spark": SPARK}))
    on_duckdb = copied(on_spark, tmp_path / "on duckdb")

    assert_same_builds(on_spark, on_duckdb)
    assert in_warehouse(on_spark, "store.readouts").empty

    shutil.rmtree(on_spark.root / "fleet")
    refresh(on_spark)
    assert_same_results(on_spark, on_duckdb, but=["loads", "work_list_changes"])
    assert not (on_spark.spark_files / "tables").exists()


def test_a_path_that_spark_would_misread_is_refused(tmp_path):
    workspace = make_workspace(tmp_path / "fleet [old]", *random_fleet(0, assets=5))
    with pytest.raises(WearhouseError, match=r"^Spark takes the \[ in"):
        build(workspace, target="spark")


def long_readouts(seed, assets):
    """Dated, with a row for each signal, and two flagged failures in every other history."""
    wide = random_fleet(seed, assets)[0]
    number = wide.groupby("vehicle_id").cumcount()
    fails = (wide["vehicle_id"].str[1:].astype(int) % 2 == 0) & np.isin(number, [14, 15, 33])
    days = pd.to_timedelta(wide["time_step"], "D").dt.round("min")
    wide = wide.assign(time_step=pd.Timestamp("2024-01-01") + days, failed=fails.astype(int))
    # Means of these often fall on a tie in the eighth digit.
    wide["pressure"] = 12345 + number % 8 / 8
    wide["depot"] = np.where(number > 9, "north", "O'Hare")
    keys = ["vehicle_id", "time_step", "failed", "depot"]
    return wide.melt(keys, var_name="tag", value_name="reading").dropna()


def spoiled_rewrite(readouts):
    """The rows from February on, with one readout gone and each kind of fault that is screened."""
    rows = readouts[readouts["time_step"] > "2024-02-01"].copy()
    times = rows.groupby("vehicle_id")["time_step"]
    place, is_pressure = times.rank(method="dense"), rows["tag"] == "pressure"
    for asset, value in (("a010", -999), ("a009", 0)):
        rows.loc[(rows["vehicle_id"] == asset) & (rows["tag"] == "heat"), "reading"] = value
    rows.loc[(rows["vehicle_id"] == "a013") & (place == 1), "time_step"] += pd.Timedelta(days=900)
    rows.loc[rows["vehicle_id"] == "a016", "vehicle_id"] = "A016"
    rows.loc[is_pressure & (rows["time_step"] > "2024-02-20"), "reading"] *= 100
    return rows[(rows["vehicle_id"] != "a018") | (place != 2)]


def test_refreshes_on_spark_follow_duckdbs_and_rewrite_only_touched_assets(tmp_path, monkeypatch):
    on_duckdb = Workspace(tmp_path / "on duckdb")
    for folder in ("readouts", "expectations"):
        (on_duckdb.root / folder).mkdir(parents=True)
    long_form = {"signal": "tag", "value": "reading", "failure": "failed", "attributes": "depot"}
    fleet = {"train": {"readouts": "readouts", "id_prefix": "o'"}, "resample": "4 days"}
    settings = {"fleet": QUICK | long_form | fleet, "spark": SPARK}
    on_duckdb.settings_file.write_text(yaml.safe_dump(settings))
    (on_duckdb.expectations / "readouts.yml").write_text(SUITE)
    readouts = long_readouts(3, 80)
    first = land(on_duckdb, "readouts/1.csv", readouts)
    build(on_duckdb)
    first.unlink()
    on_spark = copied(on_duckdb, tmp_path / "Spark's copy, größer, 100%")

    late = readouts.sample(200, random_state=0).assign(reading=lambda rows: rows["reading"] + 1)
    rewrite = spoiled_rewrite(readouts)
    for workspace in (on_duckdb, on_spark):
        land(workspace, "readouts/1.csv", rewrite)
        land(workspace, "readouts/2.csv", late.head(150))
        land(workspace, "readouts/3.csv", late.head(3).assign(reading="much"))
        land(workspace, "readouts/4.csv", late.head(9).assign(failed="maybe"))
        late.tail(3).to_parquet(workspace.root / "readouts/5.parquet")
    rejections = refresh(on_duckdb).rejections
    assert len(rejections) == 2
    assert refresh(on_spark, target="spark").rejections == rejections
    assert_same_preparation(on_spark, on_duckdb)
    assert_same_results(on_spark, on_duckdb)
    assert published(on_spark, "set_aside")["reason"].nunique() == 4
    counts = published(on_spark, "select max(repeated_rows), max(removed_rows) from loads")
    assert (counts > 0).all(axis=None)

    before = in_warehouse(on_spark, "meta.files")
    monkeypatch.setattr(linked_readouts, "MOST_CELLS_TO_COPY", 0)
    withdraw(on_duckdb, "5.parquet")
    refresh(on_duckdb)
    with pytest.raises(SystemExit, match="0"):
        app(["withdraw", str(on_spark.root), "5.parquet", "--target", "spark"])
    assert_same_results(on_spark, on_duckdb)
    assert list(published(on_spark, "from duckdb_views() where not internal")["view_name"]) == [
        "readouts"
    ]
    after = in_warehouse(on_spark, "meta.files")
    moved = after[~after["file"].isin(before["file"])]
    assert set(moved["asset_id"]) == set("o'" + late.tail(3)["vehicle_id"])
