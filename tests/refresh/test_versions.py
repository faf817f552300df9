"""When a model is trained, and whether it takes the deployed one's place."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import duckdb
import numpy as np
import pyarrow as pa
import pytest
import yaml
from pandas.testing import assert_frame_equal

from refresh.landing import folder_workspace, land
from refresh.scheduler import take_in
from snapshots.milling import MILLING
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.rollback import roll_back, withdraw
from wearhouse.pipeline.running import build, refresh
from wearhouse.settings.retraining import RetrainSettings
from wearhouse.steps.registry import Version
from wearhouse.steps.retraining import reason_to_train
from wearhouse.workspace import Workspace
from workspaces import in_warehouse, published, random_fleet


@pytest.mark.parametrize(
    ("policy", "changes", "reason"),
    [
        ({}, {}, None),
        ({}, {"is_refresh": False}, "build"),
        ({}, {"is_refresh": False, "inputs": "old"}, None),
        ({}, {"settings": "other"}, "settings changed"),
        ({"model_age": "4 weeks"}, {}, "the model was 30 days old"),
        ({"model_age": "5 weeks"}, {}, None),
        ({"model_age": 1}, {"inputs": "old"}, None),
        ({"new_failures": 5}, {}, "5 new failures"),
        ({"new_failures": 6}, {}, None),
        ({"drift": 0.5}, {}, "drift of 0.7 interquartile ranges"),
        ({"drift": 0.8}, {}, None),
    ],
)
def test_the_policy(policy, changes, reason):
    old = Version(1, "fleet", datetime.now(UTC) - timedelta(30), "", "deployed", "same", "old", 20)
    then, later = (pa.table({"number": [1], "median": [m], "spread": [10.0]}) for m in (2.0, 9.0))
    registry = SimpleNamespace(all=[old], deployed=old, part=lambda *_: then)
    now = {"is_refresh": True, "settings": "same", "inputs": "new"} | changes
    policy = RetrainSettings(**policy) if now["is_refresh"] else None
    keys = now["settings"], now["inputs"]
    found = reason_to_train(registry, policy, keys, unfitness=None, failures=25, summaries=later)
    assert found == reason


def test_a_worse_model_is_refused_and_any_can_be_deployed_by_hand(fleet, workspace):
    reserved = set(in_warehouse(workspace, "from int_assets where is_reserved")["asset_id"])
    readouts, outcomes, _ = random_fleet(12, assets=400, prefix="bad")
    # Failures that the signals deny, in assets that the reserve does not get.
    draw = "md5_number_lower('0|hold out|' || vehicle_id) % 1000000000"
    kept = duckdb.from_df(outcomes).filter(f"{draw} >= 2e8").df()["vehicle_id"]
    outcomes = outcomes[outcomes["vehicle_id"].isin(kept)]
    land(workspace, "readouts/bad.csv", readouts[readouts["vehicle_id"].isin(kept)])
    land(
        workspace,
        "repairs/bad.csv",
        outcomes.assign(in_study_repair=0, length_of_study_time_step=900),
    )
    before = published(workspace, "asset_scores")
    folder_workspace(workspace.root, top={"retrain": {"model_age": 0}})
    refresh(workspace)

    old, new = published(workspace, "model_versions").itertuples()
    assert (old.status, new.status) == ("deployed", "refused")
    assert new.trial_cost > new.rival_trial_cost
    assert (
        set(in_warehouse(workspace, "from int_asset_folds where fold = 1")["asset_id"]) == reserved
    )
    own = "select failure_risk from asset_scores where asset_id like 'a%' order by asset_id"
    assert_frame_equal(published(workspace, own), before[["failure_risk"]])

    roll_back(workspace, 2)
    refresh(workspace)
    assert published(workspace, own)["failure_risk"].mean() < before["failure_risk"].mean()
    assert roll_back(workspace).version == 1
    build(workspace)
    assert_frame_equal(published(workspace, own), before[["failure_risk"]])
    assert list(published(workspace, "model_versions")["status"]) == ["deployed", "rolled back"]
    with pytest.raises(WearhouseError, match="no earlier model"):
        roll_back(workspace)


def test_a_model_that_learned_from_todays_test_assets_is_replaced(fleet, workspace):
    readouts = fleet[0]
    is_moved = readouts["vehicle_id"] > "a080"
    land(workspace, "readouts/first.csv", readouts[~is_moved])
    take_in(workspace)
    withdraw(workspace, "1")
    land(workspace, "test.csv", readouts[is_moved])
    folder_workspace(workspace.root, test={"readouts": "test.csv"})
    refresh(workspace)
    versions = published(workspace, "model_versions")
    assert list(versions["reason"]) == ["first model", "columns or splits changed"]
    assert list(versions["is_deployed"]) == [False, True]


def test_new_snapshot_files_are_scored_by_the_deployed_rules(tmp_path):
    workspace = Workspace(tmp_path)
    (tmp_path / "in").mkdir()
    snapshots = {"files": "in", "targets": "failure", "ignore": ["operation_id", "failure_type"]}
    settings = {"snapshots": snapshots, "retrain": {"new_failures": 60}}
    workspace.settings_file.write_text(yaml.safe_dump(settings))
    first, unlabelled, labelled = (
        MILLING.iloc[part] for part in np.array_split(range(len(MILLING)), 3)
    )
    land(workspace, "in/first.csv", first)
    build(workspace)
    rules = published(workspace, "rules")

    (tmp_path / "in/first.csv").unlink()
    land(workspace, "in/second.csv", unlabelled.drop(columns=["failure", "failure_type"]))
    land(workspace, "in/odd.csv", first.head(3).assign(failure="maybe"))
    (reason,) = refresh(workspace).rejections
    assert "in/odd.csv" in reason
    assert_frame_equal(published(workspace, "rules"), rules)
    scores = published(
        workspace, "from snapshot_scores where is_actual is null order by snapshot_id"
    )
    assert (scores["is_predicted"].to_numpy() == unlabelled["failure"]).mean() > 0.98

    land(workspace, "in/third.csv", labelled)
    land(workspace, "in/second.csv", unlabelled)
    refresh(workspace)
    versions = published(workspace, "model_versions")
    assert list(versions["status"]) == ["superseded", "deployed"]
    assert versions["reason"][1].endswith("new failures")
