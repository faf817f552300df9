"""Workspaces that released commits wrote open whole. `released/write.py` made them."""

import tarfile
from pathlib import Path

import pytest
from pandas.testing import assert_frame_equal

from refresh.scheduler import take_in
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.lock import FORMAT_VERSION
from wearhouse.pipeline.rollback import roll_back, withdraw
from wearhouse.pipeline.running import refresh
from wearhouse.workspace import Workspace
from workspaces import published

KEPT = [
    "readouts",
    "assets",
    "select * exclude (repeated_rows) from loads order by load_id",
    "select version, trained_at, reason, failures from model_versions where version <= 2",
    """select run_id, asset_id, scored_at, model_version, as_of, status, predicted_class,
        failure_risk, expected_saving, remaining_life
    from prediction_history where model_version <= 2 order by all""",
]


@pytest.mark.parametrize(("commit", "number"), [("b078f87", 1), ("440ee01", 2)])
def test_rows_and_history_stay_and_the_model_is_trained_anew(commit, number, tmp_path):
    with tarfile.open(Path(__file__).with_name("released") / f"{commit}.tar.xz") as packed:
        packed.extractall(tmp_path, filter="data")
    workspace = Workspace(tmp_path)
    assert int((workspace.private / "format").read_text()) == number
    before = [published(workspace, query) for query in KEPT]

    assert refresh(workspace).rejections == []

    for query, table in zip(KEPT, before, strict=True):
        assert len(table) > 1
        assert_frame_equal(published(workspace, query)[table.columns], table)
    *_, newest = published(workspace, "model_versions").itertuples()
    assert (newest.version, newest.is_deployed) == (3, True)
    assert "earlier release" in newest.reason
    assert (
        published(workspace, "from work_list where status = 'booked'")["asset_id"].item() == "0003"
    )
    assert int((workspace.private / "format").read_text()) == FORMAT_VERSION
    with pytest.raises(WearhouseError, match="earlier release"):
        roll_back(workspace)
    withdraw(workspace, "actions.csv")
    assert take_in(workspace, "select asset_id from raw.actions") == [[("0003",), ("0004",)]]
