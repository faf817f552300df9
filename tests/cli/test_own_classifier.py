"""A classifier named by its import path. docs/extending.md runs one through the comparison."""

import pytest
from pydantic import ValidationError

from wearhouse.settings.comparison import ComparisonSettings
from wearhouse.studies.cost_comparison.algorithms import make_classifier

TREES = "sklearn.ensemble.ExtraTreesClassifier"


def test_it_is_seeded_tuned_and_deployable():
    made = make_classifier(TREES, {"max_depth": 3}, seed=7)
    assert (type(made).__name__, made.max_depth, made.random_state) == (
        "ExtraTreesClassifier",
        3,
        7,
    )
    settings = ComparisonSettings(models=[TREES])
    assert settings.members_of(f"downsample/{TREES}_min_cost") == [TREES]
    assert settings.grid(TREES) == {}


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("no_such_package.Model", "cannot be imported"),
        ("sklearn.ensemble.Nothing", "cannot be imported"),
        ("sklearn.linear_model.Ridge", "not a scikit-learn classifier"),
        ("math.sqrt", "not a scikit-learn classifier"),
    ],
)
def test_anything_else_has_a_reason(path, reason):
    with pytest.raises(ValueError, match=reason):
        make_classifier(path, {}, seed=0)


def test_a_misspelt_name_lists_the_choices():
    with pytest.raises(ValidationError, match="random_forest"):
        ComparisonSettings(models=["forest"])
