"""What the planner and the manager get, through whole builds."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from workspaces import built, in_warehouse, published, random_fleet

READOUTS, OUTCOMES, ATTRIBUTES = random_fleet(8, assets=300, gap_share=0.05)
QUICK = {"max_features": 20, "window_sizes": [4, 16]}
RISKS = [f"risk_within_{horizon}" for horizon in (6, 12, 24, 48)]


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    # Some that are about to fail have not been logged yet, and so are in service.
    is_late = (OUTCOMES["in_study_repair"] == 1) & (OUTCOMES.index % 20 == 7)
    files = READOUTS, OUTCOMES[~is_late], ATTRIBUTES
    return built(tmp_path_factory.mktemp("w"), *files, capacity=3, **QUICK)


def test_the_work_list_has_ordered_risks_lives_and_a_capacity(fleet):
    rows = published(fleet, "from work_list order by priority")
    assert (rows[RISKS].diff(axis=1).iloc[:, 1:] >= 0).all(axis=None)
    assert list(rows[RISKS[-1]]) == pytest.approx(list(rows["failure_risk"]))
    assert (
        rows["remaining_life"]
        .between(rows["remaining_life_low"], rows["remaining_life_high"])
        .all()
    )
    assert rows["remaining_life_high"].max() <= 120
    assert list(rows.query("is_within_capacity")["priority"]) == list(range(1, 4))
    assert rows["caution"].isna().all()

    curves = published(fleet, "capacity_costs").set_index(["assets", "capacity"])
    assert curves.loc[("in_service", 3), "saving"] == pytest.approx(
        rows["expected_saving"][:3].sum(), abs=1e-4
    )
    costs = published(fleet, "model_costs").set_index("model")
    ends = curves.loc["test", "total_cost"].iloc[[0, -1]]
    assert list(ends) == list(costs.loc[["always_0", "hazard"], "total_cost"])


def test_the_planted_signal_is_the_reason(fleet):
    riskiest = published(
        fleet,
        """from asset_scores join asset_reasons using (asset_id) where rank = 1
        order by failure_risk desc limit 20""",
    )
    assert set(riskiest["signal"]) == {"heat"}
    assert riskiest["reason"].str.fullmatch(r"heat.* is .* \(usually .*\)").all()
    assert all(row.reasons.startswith(row.reason) for row in riskiest.itertuples())
    shares = published(fleet, "feature_importance").groupby("signal")["risk_share"].sum()
    assert (shares.idxmax(), shares.sum()) == ("heat", pytest.approx(1))


def test_the_saving_is_paired_with_the_better_constant_policy(fleet):
    costs = published(fleet, "predictions").pivot(index="asset_id", columns="model", values="cost")
    savings = costs[costs[["always_0", "always_4"]].sum().idxmin()] - costs["hazard"]
    row = published(fleet, "from model_costs where is_deployed").iloc[0]
    assert row["saving"] == savings.sum()
    half_width = 1.96 * savings.std(ddof=0) * len(savings) ** 0.5
    assert (row["saving_high"] - row["saving_low"]) / 2 == pytest.approx(half_width, rel=0.2)


def test_the_evidence_is_out_of_fold_and_equals_pandas(fleet):
    points = in_warehouse(fleet, "int_held_out_decisions")
    known = points.dropna(subset="actual_class").query("share_of_asset > 0")
    priced = known.merge(published(fleet, "cost_matrix"))
    validated = published(fleet, "cross_validation").iloc[0]
    mean_cost = np.average(priced["cost"], weights=priced["share_of_asset"])
    assert validated["cost_per_asset"] == pytest.approx(mean_cost)

    bands = published(fleet, "from calibration where horizon = 48 and readouts > 200")
    assert (bands["predicted_risk"] - bands["observed_share"]).abs().mean() < 0.1

    reviews = in_warehouse(fleet, "from ml_review_scores where running_time > 0 or has_failed")
    limits = in_warehouse(fleet, "int_policy_limits").set_index("fold")["hazard_limit"]
    reviews = reviews.sort_values(["asset_id", "reviewed_at"], na_position="first")
    is_due = reviews["least_hazard"] > reviews["fold"].map(limits)
    calls = is_due.groupby(reviews["asset_id"]).cumsum()
    first, ran = reviews[is_due & (calls == 1)], reviews[calls == 0]
    cost = 100 * first["weight"].sum() + 1000 * ran.query("has_failed")["weight"].sum()
    failed = set(reviews.query("has_failed")["asset_id"])
    caught = first[first["asset_id"].isin(failed)]

    backtest = published(fleet, "backtest").set_index("policy")
    own = backtest.loc["model"]
    assert own["cost_rate"] == pytest.approx(cost / (ran["weight"] * ran["running_time"]).sum())
    assert list(own[["failures", "failures_caught"]]) == [len(failed), len(caught)]
    assert own["median_lead_time"] == pytest.approx(caught["time_left"].median())
    assert own["needless_calls"] == (first["time_left"] > 48).sum()
    assert backtest.loc["run_to_failure", "failures_caught"] == 0
    assert len(failed) == published(fleet, "assets")["was_repaired"].sum()


def test_a_folds_limit_is_the_cheapest_on_the_other_folds(fleet):
    reviews = in_warehouse(
        fleet,
        """from ml_review_scores where fold <> 2 and (running_time > 0 or reviewed_at is null)
        order by asset_id, reviewed_at nulls first""",
    )
    highest = reviews["least_hazard"].fillna(0).groupby(reviews["asset_id"]).cummax()
    expected = (reviews["next_hazard"] * reviews["running_time"]).fillna(
        reviews["has_failed"] * 1.0
    )
    failures = (reviews["has_failed"] + expected) / 2

    def cost_rate(limit):
        runs = highest <= limit
        replaced = reviews["asset_id"][~runs].nunique()
        return (1000 * failures[runs].sum() + 100 * replaced) / reviews["running_time"][runs].sum()

    best = min(2 ** (np.arange(-250, 0) / 16), key=lambda limit: (cost_rate(limit), -limit))
    chosen = in_warehouse(fleet, "from int_policy_limits where fold = 2")["hazard_limit"].item()
    least = cost_rate(best) / 900
    assert cost_rate(chosen) == pytest.approx(
        cost_rate(np.clip(best, least, least + 100 / 6 / 900))
    )


def test_new_prices_reprice_without_retraining(tmp_path):
    workspace = built(tmp_path, READOUTS, OUTCOMES, horizons=[20], **QUICK)
    before = published(workspace, "from asset_scores order by asset_id")
    scored = "from meta.computed where model = 'ml_scores' order by all"
    signatures = in_warehouse(workspace, scored)
    built(tmp_path, READOUTS, OUTCOMES, horizons=[20], cost_matrix=[[0, 90], [100, 0]], **QUICK)

    after = published(workspace, "from asset_scores order by asset_id")
    assert len(published(workspace, "model_versions")) == 1
    assert_frame_equal(in_warehouse(workspace, scored), signatures)
    assert list(after["failure_risk"]) == list(before["failure_risk"])
    assert list(after["predicted_class"]) == list(after["failure_risk"] > 90 / 190)
    savings = (190 * after["failure_risk"] - 90).clip(0)
    assert list(after["expected_saving"]) == pytest.approx(list(savings))
    assert list(after["is_due"]) == list(after["predicted_class"] > 0)
    assert savings.sum() != before["expected_saving"].sum()
    assert set(published(workspace, "work_list")["prices"]) == {"own"}


def test_running_assets_get_their_true_risk_and_a_useless_model_says_so(tmp_path):
    random = np.random.default_rng(0)
    lives, watched = random.exponential(150, 2500), random.uniform(20, 400, 2500)
    ends = np.minimum(lives, watched)
    outcomes = pd.DataFrame(dict(zip(OUTCOMES, [range(2500), ends, lives <= watched], strict=True)))
    assets, steps = np.nonzero(np.arange(80) * 5 <= ends[:, None])
    readouts = pd.DataFrame(
        {"vehicle_id": assets, "time_step": steps * 5, "noise": random.random(len(steps))}
    )
    rows = published(built(tmp_path, readouts, outcomes, counters=[], **QUICK), "work_list")

    assert rows["risk_within_6"].mean() == pytest.approx(1 - np.exp(-6 / 150), rel=0.15)
    assert rows["risk_within_48"].mean() == pytest.approx(1 - np.exp(-48 / 150), rel=0.15)
    assert rows["remaining_life"].mean() == pytest.approx(150 * (1 - np.exp(-0.8)), rel=0.05)
    assert rows["caution"].str.contains("does not beat").all()


def test_a_scale_is_corrected_and_a_deterioration_is_not(tmp_path):
    running = READOUTS[READOUTS["hours"].groupby(READOUTS["vehicle_id"]).transform("max") < 1e9]
    late = (running.groupby("vehicle_id").cumcount() - 12).clip(0)
    splits = {
        "validation": {"readouts": running.assign(hours=running["hours"] * 3), "id_prefix": "v"},
        "test": {"readouts": running.assign(hours=running["hours"] + 200 * late), "id_prefix": "t"},
    }
    outcomes = OUTCOMES[OUTCOMES["vehicle_id"].isin(running["vehicle_id"])]
    workspace = built(tmp_path, running, outcomes, correct_scales=True, held_out_share=0, **splits)

    shift = published(workspace, "signal_shift").set_index(["signal", "split"])
    factors = shift["scale_factor"]
    assert factors[factors != 1].to_dict() == {("hours", "validation"): pytest.approx(3)}
    assert shift.loc[("hours", "test"), "ratio"] > 2
    risks = published(workspace, "asset_scores").set_index("asset_id")[["failure_risk"]]
    ids = pd.Index(outcomes["vehicle_id"], name="asset_id")
    assert_frame_equal(risks.loc["v" + ids].set_axis(ids), risks.loc[ids], atol=0.02)
