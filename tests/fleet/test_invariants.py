"""The design's invariants, through whole builds."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from workspaces import (
    SIGNALS,
    assert_metrics_equal_scikit_learn,
    built,
    in_warehouse,
    published,
    random_fleet,
)

READOUTS, OUTCOMES, ATTRIBUTES = random_fleet(0, assets=300)
TEST_READOUTS = random_fleet(1, assets=60, prefix="t")[0]
TEST_LABELS = pd.DataFrame(
    {"vehicle_id": TEST_READOUTS["vehicle_id"].unique(), "class_label": np.arange(60) % 5}
)
# Small limits, so that the sampling of rows and the selection of features both take part.
LIMITS = {"max_features": 20, "max_training_rows": 3000}
RESULTS = [
    "work_list",
    "predictions",
    "model_costs",
    "confusion_matrix",
    "signal_quality",
    "backtest",
    "calibration",
    "capacity_costs",
    "cross_validation",
]


@pytest.fixture(scope="module")
def held_out(tmp_path_factory):
    return built(tmp_path_factory.mktemp("w"), READOUTS, OUTCOMES, ATTRIBUTES, **LIMITS)


def test_test_labels_and_readouts_touch_nothing_but_their_own_results(tmp_path):
    def build(name, readouts, labels):
        test = {"readouts": readouts, "labels": labels}
        return built(tmp_path / name, READOUTS, OUTCOMES, test=test, **LIMITS)

    shuffled = np.random.default_rng(0).permutation(TEST_LABELS["class_label"])
    wild = TEST_READOUTS.assign(vehicle_id="x" + TEST_READOUTS["vehicle_id"], heat=1e6)
    first = build("first", TEST_READOUTS, TEST_LABELS)
    second = build(
        "second", pd.concat([TEST_READOUTS, wild]), TEST_LABELS.assign(class_label=shuffled)
    )

    for query in (
        "select * exclude (actual_class, cost) from predictions order by all",
        "from asset_scores where asset_id not like 'x%' order by all",
    ):
        assert_frame_equal(published(first, query), published(second, query), check_exact=True)
    assert not published(first, "model_costs").equals(published(second, "model_costs"))


def test_held_out_assets_are_learned_from_but_tested_by_a_model_that_never_saw_them(held_out):
    tested = published(held_out, "from predictions where model = 'always_0'")
    folds = in_warehouse(held_out, "from int_asset_folds").set_index("asset_id")["fold"]
    assert 40 < len(tested) < 80
    assert set(tested["split"]) == {"test"}
    assert set(folds.index) == set(READOUTS["vehicle_id"])
    assert set(folds[tested["asset_id"]]) == {1}
    out_of_fold = published(held_out, "from predictions where model = 'hazard'").merge(
        in_warehouse(held_out, "ml_held_out_scores"), on=["asset_id", "readout_number"]
    )
    assert len(out_of_fold) > 10
    risks = [1 - probabilities[0] for probabilities in out_of_fold["probabilities"]]
    assert list(out_of_fold["failure_risk"]) == pytest.approx(risks)

    cuts = tested.merge(
        in_warehouse(held_out, "int_readouts_labelled"), on=["asset_id", "readout_number"]
    )
    assert (cuts["actual_class_x"] == cuts["actual_class_y"]).all()
    lengths = READOUTS.groupby("vehicle_id").size()[tested["asset_id"]].to_numpy()
    assert (tested["readout_number"] < lengths).mean() > 0.7


def test_a_prediction_ignores_later_readouts_even_inside_a_gap(held_out, tmp_path):
    trends = published(held_out, "risk_trends").groupby("asset_id").sample(random_state=0)
    cut_at = READOUTS["vehicle_id"].map(trends.set_index("asset_id")["readout_number"])
    cut = READOUTS[READOUTS.groupby("vehicle_id").cumcount() < cut_at]
    assert cut.groupby("vehicle_id").tail(1)[SIGNALS].isna().any(axis=1).sum() > 10

    copies = {"readouts": cut, "attributes": ATTRIBUTES, "id_prefix": "cut-"}
    workspace = built(tmp_path, READOUTS, OUTCOMES, ATTRIBUTES, validation=copies, **LIMITS)

    risks = published(workspace, "asset_scores").set_index("asset_id")["failure_risk"]
    expected = pytest.approx(list(trends["failure_risk"]), abs=1e-14)
    assert list(risks["cut-" + trends["asset_id"]]) == expected


def test_every_asset_is_scored_and_those_in_service_are_listed(held_out):
    scores = published(held_out, "asset_scores").set_index("asset_id")
    assert scores["as_of"].to_dict() == READOUTS.groupby("vehicle_id")["time_step"].max().to_dict()
    assert scores["failure_risk"].between(0, 1).all()

    work_list = published(held_out, "from work_list order by priority")
    assert set(work_list["asset_id"]) == set(OUTCOMES.query("in_study_repair == 0")["vehicle_id"])
    assert list(work_list["priority"]) == list(range(1, len(work_list) + 1))
    assert work_list["expected_saving"].is_monotonic_decreasing
    assert set(work_list["prices"]) == {"placeholder"}


def test_a_censored_tail_is_never_trained_on_as_healthy(held_out):
    healthy = in_warehouse(
        held_out,
        """select time_left from int_training_points where actual_class = 0""",
    )
    assert healthy["time_left"].min() >= 48


def test_an_id_among_the_attributes_is_not_a_feature(held_out, tmp_path):
    serials = OUTCOMES["in_study_repair"] * 1000 + np.arange(len(OUTCOMES))
    attributes = ATTRIBUTES.assign(serial=serials, plate=[f"P{n}" for n in serials])
    workspace = built(tmp_path, READOUTS, OUTCOMES, attributes, **LIMITS)
    assert_frame_equal(published(workspace, "work_list"), published(held_out, "work_list"))


def test_row_order_column_order_and_thread_count_change_nothing(held_out, tmp_path):
    shuffled = [
        table.sample(frac=1, random_state=1).iloc[:, ::-1]
        for table in (READOUTS, OUTCOMES, ATTRIBUTES)
    ]
    workspace = built(tmp_path, *shuffled, top={"threads": 1}, **LIMITS)
    for table in RESULTS:
        assert_frame_equal(
            published(workspace, table), published(held_out, table), check_exact=True
        )


def test_metrics_equal_scikit_learn(held_out):
    assert_metrics_equal_scikit_learn(held_out)
    costs = published(held_out, "model_costs").set_index("model")
    for model, rows in published(held_out, "predictions").groupby("model"):
        low, high = costs.loc[model, ["cost_low", "cost_high"]]
        half_width = 1.96 * rows["cost"].std(ddof=0) * len(rows) ** 0.5
        assert (high - low) / 2 == pytest.approx(half_width, rel=0.15)
