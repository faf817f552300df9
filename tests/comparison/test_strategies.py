import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wearhouse.settings.comparison import GRIDS, ROW_CAPS
from wearhouse.settings.root import Settings
from wearhouse.studies.cost_comparison.algorithms import ALGORITHMS, make_classifier
from wearhouse.studies.cost_comparison.datasets import published_fold
from wearhouse.studies.cost_comparison.strategies import (
    STRATEGIES,
    SYNTHETIC,
    class_weights,
    downsample,
    oversample,
)

SETTINGS = Settings(fleet={"train": {"readouts": "r", "outcomes": "o"}})
PAPERS_CHOICES = [
    ("decision_tree", {"max_depth": 10}),
    ("knn", {"n_neighbors": 3}),
    ("knn", {"n_neighbors": 5}),
    ("random_forest", {"n_estimators": 100, "max_depth": 10}),
    ("svm", {"kernel": "rbf", "C": 1}),
    ("mlp", {"hidden_layer_sizes": [50], "alpha": 0.0001}),
    ("lightgbm", {"num_leaves": 31, "n_estimators": 100}),
    ("xgboost", {"n_estimators": 100, "max_depth": 3}),
]


@pytest.mark.parametrize(("algorithm", "choice"), PAPERS_CHOICES)
def test_each_grid_holds_the_papers_choice(algorithm, choice):
    assert ALGORITHMS.keys() == GRIDS.keys() == ROW_CAPS.keys()
    assert all(value in GRIDS[algorithm][name] for name, value in choice.items())
    assert choice.items() <= make_classifier(algorithm, choice, 0).get_params().items()
    with pytest.raises(ValueError, match="no parameter depht"):
        make_classifier(algorithm, {"depht": 3}, 0)


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(1, 30_000), st.lists(st.integers(1, 300), min_size=1, max_size=4))
def test_only_class_0_is_downsampled(healthy, others):
    classes = np.repeat(range(len(others) + 1), [healthy, *others])
    for name, most in {
        "downsample": sum(others),
        "smote_tomek": 20_000,
        "class_weights": healthy,
    }.items():
        kept = downsample(STRATEGIES[name], classes, SETTINGS)
        assert len(set(kept)) == len(kept)
        assert list(np.bincount(classes[kept])) == [min(healthy, most), *others]


def test_oversampled_rows_know_where_they_came_from():
    features = np.random.default_rng(0).normal(size=(240, 3)).astype(np.float32)
    classes = np.repeat([0, 1, 2], [200, 30, 10])
    resampled, resampled_classes, origins = oversample(features, classes, 0)
    is_real = origins != SYNTHETIC
    assert (resampled[is_real] == features[origins[is_real]]).all()
    assert np.bincount(resampled_classes) == pytest.approx([200] * 3, rel=0.2)


def test_the_published_folds_score_each_real_assets_last_window():
    assets, readouts = np.repeat([SYNTHETIC, 1, 2], 50), np.tile(np.arange(50), 3)
    whole = {"features": np.c_[assets, readouts], "classes": assets}
    fold = published_fold(whole | {"assets": assets, "readouts": readouts}, 1, SETTINGS)
    left_out = set(map(tuple, whole["features"])) - set(map(tuple, fold["features"]))
    last = [max(row for row in left_out if row[0] == asset) for asset in (1, 2)]
    assert list(map(tuple, fold["scored_features"])) == last


def test_the_papers_class_weights():
    assert list(class_weights(SETTINGS)) == [1, 10, 20, 30, 40]
