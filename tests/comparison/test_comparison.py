"""The model comparison, through real dbt, on a small fleet and small grids."""

import json
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from fleet import pandas_oracle as oracle
from wearhouse.errors import WearhouseError
from wearhouse.pipeline.running import build
from workspaces import (
    COUNTERS,
    analysis,
    assert_grains_hold,
    assert_metrics_equal_scikit_learn,
    in_warehouse,
    make_workspace,
    published,
    random_fleet,
)

READOUTS, OUTCOMES, _ = random_fleet(7, assets=150)
READOUTS["hours_again"] = READOUTS["hours"] * 2
FLEET = {"counters": [*COUNTERS, "hours_again"], "window_sizes": [4, 8, 16]}
SMALL = {
    "folds": 3,
    "top_features": 12,
    "importance_rows": 500,
    "smote_majority": 150,
    "max_rows": {"svm": 300},
    "grids": {
        "random_forest": {"n_estimators": 10, "max_depth": [2, 6]},
        "svm": {"C": 1},
        "mlp": {"max_iter": 15},
        "lightgbm": {"n_estimators": 5},
        "xgboost": {"n_estimators": 5},
    },
}
VOTERS_ONLY = SMALL | {"models": ["svm", "random_forest", "xgboost"], "strategies": "downsample"}
STUDY_ROWS = "select * exclude (is_stale) from predictions where model like '%/%' order by all"


def workspace_with(root, comparison, outcomes=OUTCOMES, readouts=READOUTS, top=None, **fleet):
    top = {"threads": 1} | (top or {})
    return make_workspace(root, readouts, outcomes, top=top, comparison=comparison, **FLEET | fleet)


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    workspace = workspace_with(tmp_path_factory.mktemp("w"), SMALL, top={"protocol": "both"})
    build(workspace, compare=True)
    return workspace


def test_every_model_is_priced_or_has_a_reason(compared):
    costs = published(compared, "model_costs").set_index("model")
    singles = ["decision_tree", "knn", "random_forest", "svm", "mlp", "lightgbm", "xgboost"]
    names = [*singles, *(f"{name}_min_cost" for name in singles)]
    names += ["voting", "soft_voting", "soft_voting_min_cost", "stacking"]
    expected = {f"{s}/{n}" for s in ("downsample", "smote_tomek", "class_weights") for n in names}
    expected -= {"class_weights/knn", "class_weights/knn_min_cost"}
    held_out = set(costs.query("protocol == 'held_out'").index)
    assert held_out == expected | {"always_0", "always_4", "hazard", "rule"}
    assert costs.loc["as_published/downsample/voting", "protocol"] == "as_published"
    assert list(costs.query("is_deployed").index) == ["hazard"]
    assert costs["assets"].nunique() == 1

    models = published(compared, "from comparison_models where protocol = 'held_out'")
    assert list(models["reason"].dropna()) == ["knn takes no weights"]
    capped = models[models["is_capped"].fillna(False)]
    assert set(zip(capped["algorithm"], capped["training_rows"], strict=True)) == {("svm", 300)}
    assert_metrics_equal_scikit_learn(compared)


def test_every_grain_holds(compared):
    assert_grains_hold(compared)


def test_the_best_point_is_the_cheapest_over_the_folds(compared):
    prices = published(compared, "cost_matrix")
    keys = ["protocol", "strategy", "algorithm", "grid_point"]
    counts = in_warehouse(compared, "comparison_fold_counts").dropna(subset="assets").merge(prices)
    sums = counts.assign(cost=counts["cost"] * counts["assets"]).groupby([*keys, "fold"])
    by_fold = sums["cost"].sum() / sums["assets"].sum()

    grid = published(compared, "from comparison_grid where reason is null").set_index(keys)
    expected = by_fold.groupby(keys).mean()[grid.index]
    assert list(grid["cv_cost_per_asset"]) == pytest.approx(list(expected), rel=1e-6)
    cheapest = grid.groupby(keys[:3])["cv_cost_per_asset"].idxmin()
    assert set(grid[grid["is_best"]].index) == set(cheapest)
    depths = grid.loc["held_out", "downsample", "random_forest"]["parameters"].map(json.loads)
    assert [parameters["max_depth"] for parameters in depths] == [2, 6]

    cuts = in_warehouse(compared, "from int_asset_cuts where split = 'train'")
    assert set(counts.query("protocol == 'held_out'").groupby(keys)["assets"].sum()) == {len(cuts)}


def test_the_hard_vote_is_the_mode_of_its_members(compared):
    classes = published(compared, "predictions").pivot(
        index="asset_id", columns="model", values="predicted_class"
    )
    for strategy in ("downsample", "smote_tomek", "class_weights"):
        members = classes[[f"{strategy}/{name}" for name in ("svm", "random_forest", "xgboost")]]
        assert list(classes[f"{strategy}/voting"]) == [
            np.bincount(r).argmax() for r in members.values
        ]


def test_correlated_signals_are_dropped_by_each_folds_training_assets(compared):
    dropped = published(compared, "from comparison_signals where not is_kept")
    assert list(dropped["fold"]) == [0, 1, 2, 3]
    assert set(zip(dropped["signal"], dropped["correlated_with"], strict=True)) == {
        ("hours_again", "hours")
    }
    importances = published(compared, "comparison_importances")
    assert set(importances["signal"].dropna()) == {"hours", "starts", "heat"}
    assert set(importances.groupby("fold")["is_selected"].sum()) == {12}
    assert set(importances.query("rank == 1")["signal"]) == {"heat"}

    (store,) = (compared.private / "comparison").iterdir()
    correlations = np.load(store / "correlations.npz")["by_fold"]
    filled = oracle.filled(READOUTS, ["hours", "starts", "heat"])
    steps = oracle.increments(filled, COUNTERS)
    series = pd.concat([filled["heat"], steps["hours"], steps["starts"]], axis=1)
    folds = in_warehouse(compared, "comparison_folds").set_index("asset_id")["fold"]
    fold_of_row = filled["vehicle_id"].map(folds)
    for fold in range(4):
        expected = series[fold_of_row.notna() & (fold_of_row != fold)].corr()
        assert correlations[fold][np.ix_([0, 1, 3], [0, 1, 3])] == pytest.approx(
            expected.to_numpy(), abs=1e-6
        )


def test_an_asset_is_scored_on_the_largest_window_that_fits(compared):
    windows = in_warehouse(compared, "from comparison_windows where purpose <> 'train'")
    expected = np.select([windows["readout_number"] >= size for size in (16, 8)], [16, 8], 4)
    assert list(windows["window_size"]) == list(expected)
    assert (windows["readout_number"] < 4).any()


def test_the_research_questions_are_answered(compared):
    costs = published(compared, "model_costs")
    first = analysis(compared, "rq1_how_well_failures_are_predicted").set_index("model")
    assert len(first) == len(costs)
    assert list(first.loc[["always_0", "always_4"], "failures_flagged"]) == [0, 1]
    assert set(analysis(compared, "rq2_best_imbalance_strategy")["models"]) == {6}
    front = analysis(compared, "rq3_best_trade_off")
    assert front["cost_per_asset"].iloc[0] == costs["cost_per_asset"].min()
    assert front["macro_f1"].iloc[-1] == costs["macro_f1"].max()
    assert len(analysis(compared, "protocol_flattery")) == 6


def test_a_fold_learns_nothing_from_its_own_assets(compared, tmp_path):
    folds = in_warehouse(compared, "comparison_folds")
    own = READOUTS["vehicle_id"].isin(folds.query("fold == 1")["asset_id"])
    noise = np.random.default_rng(0).random(len(READOUTS)) * 1e4
    changed = READOUTS.assign(hours_again=READOUTS["hours_again"].mask(own, noise))
    workspace = workspace_with(tmp_path, VOTERS_ONLY, readouts=changed)
    build(workspace, compare=True)

    def fold_rows(source, table, fold):
        return published(source, f"from comparison_{table} where fold = {fold} order by all")

    for table in ("signals", "importances"):
        assert_frame_equal(fold_rows(workspace, table, 1), fold_rows(compared, table, 1))
        assert not fold_rows(workspace, table, 2).equals(fold_rows(compared, table, 2))
    counts = """from comparison_fold_counts where fold = 1 and protocol = 'held_out'
        and strategy = 'downsample' and algorithm = 'xgboost' order by all"""
    assert_frame_equal(in_warehouse(workspace, counts), in_warehouse(compared, counts))


def test_a_killed_run_resumes_and_results_persist_until_stale(compared, tmp_path):
    workspace = workspace_with(tmp_path, VOTERS_ONLY, top={"threads": 2})

    def fits():
        return {f: f.stat().st_mtime_ns for f in workspace.private.glob("comparison/*/fit-*")}

    command = [sys.executable, "-m", "wearhouse", "compare", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as run:
        while len(fits()) < 2:
            assert run.poll() is None
            time.sleep(0.005)
        run.kill()
    finished = fits()
    build(workspace, compare=True)
    assert finished.items() < fits().items()

    rows = published(workspace, STUDY_ROWS)
    same_models = published(compared, STUDY_ROWS).query("model in @rows.model")
    assert_frame_equal(
        *(
            table.query("model != 'downsample/stacking'").reset_index(drop=True)
            for table in (rows, same_models)
        )
    )

    build(workspace_with(tmp_path, VOTERS_ONLY, deploy="downsample/voting"))
    costs = published(workspace, "model_costs")
    assert list(costs.query("is_deployed")["model"]) == ["downsample/voting"]
    assert not costs["is_stale"].any()
    assert set(published(workspace, "asset_scores")["model"]) == {"downsample/voting"}

    before = fits()
    build(workspace_with(tmp_path, VOTERS_ONLY, horizons=[10, 30]))
    assert fits() == before
    assert_frame_equal(published(workspace, STUDY_ROWS), rows)
    costs = published(workspace, "model_costs")
    assert list(costs["is_stale"]) == list(costs["model"].str.contains("/"))
    assert published(workspace, "comparison_models")["is_stale"].all()


def test_too_few_rows_for_smote_is_a_reason_and_cannot_be_deployed(tmp_path):
    outcomes = OUTCOMES.assign(in_study_repair=OUTCOMES.index.isin(range(20, 29)) * 1)
    comparison = SMALL | {"models": ["decision_tree"], "strategies": ["downsample", "smote_tomek"]}
    workspace = workspace_with(tmp_path, comparison, outcomes)
    build(workspace, compare=True)

    models = published(workspace, "comparison_models").set_index(["strategy", "algorithm"])
    assert "SMOTE needs 6" in models.loc[("smote_tomek", "decision_tree"), "reason"]
    assert pd.isna(models.loc[("smote_tomek", "decision_tree"), "cv_cost_per_asset"])
    assert "needs all of" in models.loc[("downsample", "voting"), "reason"]
    assert not published(workspace, "model_costs")["model"].str.startswith("smote").any()

    with pytest.raises(WearhouseError, match="smote_tomek/decision_tree scored no assets"):
        build(workspace_with(tmp_path, comparison, outcomes, deploy="smote_tomek/decision_tree"))


def test_the_official_class_counts_give_the_published_constant_costs(tmp_path):
    def labelled(prefix, counts):
        ids = [f"{prefix}{number}" for number in range(sum(counts))]
        readouts = READOUTS.iloc[[10] * len(ids)].assign(vehicle_id=ids)
        labels = pd.DataFrame({"vehicle_id": ids, "class_label": np.repeat(range(5), counts)})
        return {"readouts": readouts, "labels": labels}

    validation, test = labelled("v", [4910, 16, 14, 30, 76]), labelled("t", [4903, 26, 15, 41, 60])
    workspace = workspace_with(tmp_path, {}, validation=validation, test=test)
    build(workspace)

    costs = published(
        workspace, "from model_costs where model like 'always%' order by split, model"
    )
    assert list(costs["total_cost"]) == [56_100, 49_671, 57_400, 49_566]
    assert not (workspace.private / "comparison").exists()
