"""The symbolic study, through real dbt, with small searches."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from sklearn import metrics

from snapshots.milling import MILLING, snapshot_workspace
from wearhouse.pipeline.running import build
from wearhouse.settings.snapshots import StudySettings
from wearhouse.studies.symbolic_ensembles.gates import gate_scores
from wearhouse.studies.symbolic_ensembles.hyperparameters import draw_formula_parameters
from wearhouse.studies.symbolic_ensembles.study import TEST, deal_folds
from wearhouse.studies.symbolic_ensembles.variations import (
    OVERSAMPLERS,
    SCALERS,
    balance,
    preparation,
)
from workspaces import assert_grains_hold, in_warehouse, published

TABLE = MILLING.head(1500).assign(
    overload=lambda t: (t["failure_type"] == "overload") * 1,
    chance=np.random.default_rng(0).random(1500) < 0.04,
    rare=np.arange(1500) < 3,
)
SMALL = {
    "scalers": ["standard", "power"],
    "oversamplers": ["smote"],
    "forests": 1,
    "forest_candidates": 1,
    "forest_parameters": {"n_estimators": 15, "min_samples_leaf": 1, "bootstrap": False},
    "formula_parameters": {
        "population_size": 200,
        "generations": 12,
        "tournament_size": 20,
        "init_depth": [2, 5],
        "const_range": [-5, 5],
    },
}
STAGES = ["best_forest", "best_formula", "forest_vote", "formula_vote"]
STUDY_SCORES = f"from rule_scores where method in {STAGES} order by all"
METRICS = ["accuracy", "auc", "precision", "recall", "f1"]


def studied(root, table, study=SMALL, **top):
    workspace = snapshot_workspace(
        root,
        table,
        top={"threads": 1} | top,
        targets=["overload", "chance", "rare"],
        ignore=["failure", "failure_type", "operation_id"],
        derived={"power": "spindle_rpm * torque_nm"},
        study=study,
    )
    build(workspace, compare=True)
    return workspace


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    return studied(tmp_path_factory.mktemp("w"), TABLE, protocol="both")


def scikit_learn_scores(labels, scores, threshold, weights=None):
    predicted, options = scores > threshold, {"sample_weight": weights}
    return [
        metrics.accuracy_score(labels, predicted, **options),
        metrics.roc_auc_score(labels, scores, **options),
        metrics.precision_score(labels, predicted, zero_division=0, **options),
        metrics.recall_score(labels, predicted, **options),
        metrics.f1_score(labels, predicted, **options),
    ]


def test_only_the_published_protocol_detects_chance(both):
    scores = published(both, STUDY_SCORES).set_index(["target", "protocol", "method"]).sort_index()
    assert list(scores.loc["overload", "held_out"].index) == STAGES
    assert scores.loc["overload", "held_out"]["auc"].min() > 0.9
    assert scores.loc["chance", "held_out"]["f1"].max() < 0.2
    assert scores.loc["chance", "as_published", "forest_vote"]["f1"] > 0.4

    rows = scores.filter(like="tives").sum(axis=1)
    test_rows = (published(both, "snapshots")["split"] == "test").sum()
    assert test_rows == pytest.approx(450, abs=50)
    assert set(rows[:, "held_out", :]) == {test_rows}
    assert set(rows[:, "as_published", :]) == {len(TABLE)}


def test_sql_metrics_and_thresholds_equal_scikit_learn(both):
    tallies = in_warehouse(both, "symbolic_tallies").groupby(
        ["target", "protocol", "method", "purpose"]
    )

    def rows_of(*key):
        tally = tallies.get_group(key)
        counts = np.r_[tally["positives"], tally["negatives"]]
        labels = np.repeat([True, False], len(tally)).repeat(counts)
        return labels, np.tile(tally["score"], 2).repeat(counts)

    for row in published(both, STUDY_SCORES).to_dict("records"):
        key = row["target"], row["protocol"], row["method"]
        expected = scikit_learn_scores(*rows_of(*key, "scored"), row["threshold"])
        assert [row[name] for name in METRICS] == pytest.approx(expected)
        if row["method"].endswith("vote"):
            labels, shares = rows_of(*key, "tuning")
            weights = 1 / np.bincount(labels)[labels * 1] if key[1] == "held_out" else None
            curve = [
                metrics.f1_score(labels, shares > t / 20, sample_weight=weights) for t in range(20)
            ]
            assert curve[round(row["threshold"] * 20)] == pytest.approx(max(curve))


def test_every_grain_holds(both):
    assert_grains_hold(both)


def test_gates_redraws_and_reasons(both):
    variations = published(both, "symbolic_variations").set_index("target")
    assert variations.loc["rare", "reason"].str.contains("oversampling needs 6").all()
    assert variations.loc["rare", "f1"].isna().all()
    assert list(variations.loc["chance", "draws"]) == [2] * 4
    assert not variations.loc["chance", "has_passed"].any()
    ran = variations.drop("rare")
    assert list(ran["has_passed"]) == list(ran[METRICS].min(axis=1) > 0.9)
    assert 1 in set(variations.loc["overload", "draws"])

    formulas = published(both, "symbolic_formulas")
    assert set(formulas.groupby(["protocol", "target", "scaler"]).size()) == {5}
    kept = formulas[formulas["is_kept"]]
    assert list(kept["is_best_available"]) == list(kept[METRICS].min(axis=1) <= 0.95)
    assert kept.query("target == 'chance'")["is_best_available"].all()
    assert not formulas["readable"].str.contains("operation_id|chance|overload|failure").any()

    drawn = published(both, "from symbolic_hyperparameters where hyperparameter = 'max_samples'")
    assert list(drawn["variations"]) == [2] * 4
    assert drawn["minimum"].between(0.99, 1).all()


def test_test_labels_and_row_order_touch_nothing_before_the_final_metrics(both, tmp_path):
    is_test = published(both, "snapshots")["split"].eq("test").to_numpy()
    changed = TABLE.copy()
    changed.loc[is_test, "overload"] = np.random.default_rng(0).permutation(
        TABLE["overload"][is_test]
    )
    workspace = studied(tmp_path, changed.sample(frac=1, random_state=0).iloc[:, ::-1])

    held_out = "where protocol = 'held_out'"
    for query in (
        f"from symbolic_formulas {held_out}",
        f"from symbolic_forests {held_out}",
        "select target, method, threshold, true_positives + false_positives "
        f"from ({STUDY_SCORES}) {held_out}",
    ):
        first, second = (published(w, f"{query} order by all") for w in (both, workspace))
        assert_frame_equal(first, second, check_exact=True)
    assert published(workspace, STUDY_SCORES)["f1"].max() < 0.3

    kept = {path: path.stat().st_mtime_ns for path in workspace.private.glob("ensembles/*/*")}
    build(workspace, compare=True)
    assert kept
    assert kept == {path: path.stat().st_mtime_ns for path in kept}

    with (tmp_path / "wearhouse.yml").open("a") as file:
        file.write("seed: 1\n")
    build(workspace)
    assert list(published(workspace, STUDY_SCORES)["is_stale"]) == [True] * 8


def test_gplearn_itself_can_be_the_engine(tmp_path):
    tiny = {"population_size": 20, "generations": 2, "tournament_size": 5, "init_depth": [2, 3]}
    study = SMALL | {"scalers": "standard", "draws": 1, "folds": 2, "formula_parameters": tiny}
    formulas = {
        engine: published(
            studied(tmp_path / engine, TABLE, study, engine=engine), "symbolic_formulas"
        )
        for engine in ("gplearn", "numba")
    }
    assert len(formulas["gplearn"]) == 4
    assert list(formulas["gplearn"]["formula"]) != list(formulas["numba"]["formula"])


def test_the_efforts_run_from_every_stage_to_the_whole_grid():
    default = StudySettings().formula_variations
    assert ({s for s, _ in default}, {o for _, o in default}) == (set(SCALERS), set(OVERSAMPLERS))
    paper = StudySettings(effort="paper")
    assert len(set(paper.formula_variations)) == len(set(paper.forest_variations)) == 35


def test_a_sampler_that_does_not_balance_is_refused():
    # Classes far apart leave BorderlineSMOTE no border to work on.
    inputs = np.r_[np.random.default_rng(0).random(100), np.arange(20) + 1000][:, None]
    with pytest.raises(ValueError, match="did not balance: 100 negatives and 20 positives"):
        balance(preparation(("none", "borderline_smote"), True, 0), inputs, inputs[:, 0] > 9)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 2**31))
def test_draws_lie_in_the_papers_ranges(seed):
    drawn = draw_formula_parameters(seed)
    probabilities = [value for name, value in drawn.items() if name.startswith("p_")]
    assert min(probabilities) >= 0
    assert 1 - 1e-9 < sum(probabilities) <= 1
    assert drawn["p_subtree_mutation"] >= 0.95
    assert 250 <= drawn["tournament_size"] <= 500 <= drawn["population_size"] <= 1000


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 2**31), st.booleans())
def test_gate_scores_equal_scikit_learn(seed, is_balanced):
    random = np.random.default_rng(seed)
    labels = np.arange(60) < random.integers(1, 59)
    outputs = (random.normal(size=60) + labels).round()
    weights = 1 / np.bincount(labels)[labels * 1] if is_balanced else None
    scores = gate_scores(labels, outputs, is_balanced=is_balanced)
    expected = scikit_learn_scores(labels, outputs, 0, weights)
    assert [scores[name] for name in METRICS] == pytest.approx(expected)


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(0, 2**31))
def test_copies_of_a_row_share_a_fold(seed):
    random = np.random.default_rng(seed)
    draws, labels = random.integers(0, 100, 300) / 100, random.random(300) < 0.2
    folds = deal_folds(draws, labels, draws >= 0.3, 5)
    assert list(folds == TEST) == list(draws < 0.3)
    assert len(set(zip(draws, folds, strict=True))) == len(set(draws))
    assert set(folds[labels]) >= {1, 2, 3, 4, 5}
