"""Loading and describing snapshots."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from snapshots.milling import MILLING, snapshot_workspace
from wearhouse.errors import WearhouseError
from wearhouse.onboarding.proposal import propose
from wearhouse.onboarding.request import Request
from wearhouse.pipeline.running import build
from wearhouse.simulation.milling import SAMPLE_OPERATIONS, simulate_milling
from wearhouse.workspace import SAMPLE, Workspace
from workspaces import SHARED, needs_shared_data, published


def initialised(root, data):
    workspace = Workspace(root)
    workspace.settings_file.write_text(propose(workspace, Request([data])).text)
    return workspace


def test_the_sample_is_what_the_simulator_gives(tmp_path):
    simulate_milling(tmp_path / "m.csv", operations=SAMPLE_OPERATIONS, seed=0)
    assert (tmp_path / "m.csv").read_bytes() == (SAMPLE / "milling/operations.csv").read_bytes()


def test_the_descriptive_tables_equal_pandas(tmp_path):
    odd = 'wear "min" {{ x }}'
    table = MILLING.rename(columns={"tool_wear_min": odd}).assign(
        tag=MILLING.index.map("T{}".format)
    )
    table["torque_nm"] = table["torque_nm"].mask(table.index % 9 == 0)
    table["failure"] = table["failure"].map({0: "No", 1: "YES"})
    unlabelled = table.tail(50).drop(columns=["failure", "failure_type"]).iloc[:, ::-1]
    derived = {"log_wear": 'ln("wear ""min"" {{ x }}") -- fails at zero', "soft": "material < 's'"}
    workspace = snapshot_workspace(tmp_path, table.head(-50), unlabelled, derived=derived)
    build(workspace)

    roles = published(workspace, "snapshot_columns").set_index("name")["role"]
    assert list(roles[roles == "id"].index) == ["operation_id", "tag"]
    expected = table.drop(columns=["operation_id", "tag"]).assign(
        material=lambda t: pd.factorize(t["material"], sort=True)[0],
        failure=MILLING["failure"].head(-50),
        failure_type=pd.Series(pd.factorize(MILLING["failure_type"], sort=True)[0]).head(-50),
        log_wear=np.log(table[odd].replace(0, np.nan)),
        soft=(table["material"] == "aluminium") * 1,
    )
    assert_allclose(published(workspace, "snapshots")["log_wear"], expected["log_wear"])

    statistics = published(workspace, "snapshot_statistics").set_index("name").loc[expected.columns]
    described = statistics.drop(columns=["role", "missing_share"]).to_numpy(float)
    assert_allclose(described, expected.describe().T, rtol=1e-6)

    pairs = published(workspace, "snapshot_correlations")
    correlations = pairs.pivot(index="name", columns="other_name", values="correlation")
    assert_allclose(
        correlations.loc[expected.columns, expected.columns], expected.corr(), atol=1e-6
    )

    outliers = published(workspace, "snapshot_outliers").set_index("name")
    inputs = expected[outliers.index]
    low, high = inputs.quantile(0.25), inputs.quantile(0.75)
    assert list(outliers["outliers_below"]) == list((inputs < low - 1.5 * (high - low)).sum())
    assert list(outliers["outliers_above"]) == list((inputs > high + 1.5 * (high - low)).sum())

    counts = published(workspace, "class_counts").set_index("target")
    classes = MILLING["failure_type"].head(-50).value_counts().add_prefix("failure_type=")
    assert counts["positives"].to_dict() == {"failure": expected["failure"].sum(), **classes}
    assert set(counts["unlabelled"]) == {50}
    assert "work_list" not in set(published(workspace, "show tables")["name"])


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        ({}, {"derived": {"leak": "failure + 1"}}, 'derived.leak: .*"failure"'),
        ({}, {"derived": {"all_rows": "avg(torque_nm) over ()"}}, "derived.all_rows: "),
        ({}, {"codes": {"material": {"steel": 1}}}, "no number for 'aluminium'"),
        ({}, {"targets": ["torque_nm"]}, "over 50 different values"),
        ({"failure": "maybe"}, {}, "is a flag, but holds 'maybe' in 1 rows"),
        ({"torque_nm": "high"}, {}, "line 12: 'high' in column 'torque_nm'"),
        ({"operation_id": "Total"}, {"ignore": "operation_id"}, "line 12: .* is a totals row"),
    ],
)
def test_bad_input_is_named(tmp_path, change, settings, message):
    table = MILLING.astype(object)
    for column, value in change.items():
        table.loc[10, column] = value
    with pytest.raises(WearhouseError, match=message):
        build(snapshot_workspace(tmp_path, table, **settings))


def test_a_table_of_few_distinct_rows_still_splits_70_to_30(tmp_path):
    workspace = snapshot_workspace(tmp_path, MILLING[["material", "failure"]], targets="failure")
    build(workspace)
    rows = published(workspace, "snapshots")
    shares = rows["split"].eq("test").groupby(rows["material"]).mean()
    assert list(shares) == pytest.approx([0.3] * 3, abs=0.06)


@needs_shared_data
def test_the_papers_table_2(tmp_path):
    workspace = initialised(tmp_path, SHARED / "ai4i" / "predictive_maintenance.csv")
    build(workspace)
    statistics = published(workspace, "snapshot_statistics").set_index("name")
    for name, row in {
        "Type": (0.8006, 0.60023, 0, 2),
        "Air temperature [K]": (300.0049, 2.000259, 295.3, 304.5),
        "Torque [Nm]": (39.98691, 9.968934, 3.8, 76.6),
        "temp_diff": (10.00063, 1.001094, 7.6, 12.1),
        "temp_ratio": (1.033352, 0.003492, 1.025116, 1.040672),
        "rpm_diff": (-1498.79, 188.0691, -2882.2, -1104.6),
        "rpm_ratio": (0.026895, 0.008838, 0.001317, 0.063833),
        "Target": (0.0339, 0.180981, 0, 1),
        "Failure Type": (0.1051, 0.628883, 0, 5),
    }.items():
        found = statistics.loc[name, ["mean", "standard_deviation", "minimum", "maximum"]]
        assert list(found) == pytest.approx(row, rel=1e-5, abs=1e-6)
    assert sorted(published(workspace, "class_counts")["positives"]) == [
        18,
        45,
        78,
        95,
        112,
        339,
        9652,
    ]
