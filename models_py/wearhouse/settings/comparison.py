"""The `fleet.comparison` section. Its defaults are the paper's, where the paper gives them."""

import re
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, Field

from wearhouse.settings.base import Calculators, Count, OneOrMore, Section, distinct


def _algorithm(name: str) -> str:
    if name not in GRIDS and not re.fullmatch(r"\w+(\.\w+)+", name):
        raise ValueError(
            f"input should be one of {', '.join(GRIDS)}, or the import path of a classifier, "
            "such as sklearn.ensemble.ExtraTreesClassifier"
        )
    return name


Algorithm = Annotated[str, AfterValidator(_algorithm)]
Strategy = Literal["downsample", "smote_tomek", "class_weights"]
Grid = dict[str, Annotated[list[Any], OneOrMore, Field(min_length=1)]]

VOTERS: list[Algorithm] = ["svm", "random_forest", "xgboost"]
GRIDS: dict[Algorithm, Grid] = {
    "decision_tree": {"max_depth": [5, 10]},
    "knn": {"n_neighbors": [3, 5]},
    "random_forest": {"n_estimators": [100], "max_depth": [5, 10]},
    "svm": {"kernel": ["rbf", "poly"], "C": [0.1, 1]},
    "mlp": {"hidden_layer_sizes": [[50], [100]], "alpha": [0.0001, 0.01]},
    "lightgbm": {"n_estimators": [100], "num_leaves": [15, 31]},
    "xgboost": {"n_estimators": [100], "max_depth": [3, 5]},
}
ROW_CAPS: dict[Algorithm, int | None] = {
    "decision_tree": 100_000,
    "knn": 100_000,
    "random_forest": 30_000,
    "svm": 5_000,
    "mlp": 10_000,
    "lightgbm": 30_000,
    "xgboost": 30_000,
}
OWN_ROW_CAP = 30_000


class ComparisonSettings(Section):
    """Which classifiers and imbalance strategies to compare, and how to tune them."""

    models: Annotated[list[Algorithm], OneOrMore, AfterValidator(distinct)] = Field(
        list(GRIDS), min_length=1
    )
    strategies: Annotated[list[Strategy], OneOrMore, AfterValidator(distinct)] = Field(
        list(get_args(Strategy)), min_length=1
    )
    grids: dict[Algorithm, Grid] = {}
    max_rows: dict[Algorithm, Count | None] = {}
    folds: int = Field(5, ge=2, le=20)
    max_correlation: float = Field(0.9, gt=0, le=1)
    features: Calculators = ["minimal"]
    top_features: Count = 100
    importance_rows: int = Field(20_000, ge=100)
    smote_majority: Count = 20_000
    class_weights: list[Annotated[float, Field(gt=0)]] | None = None

    def grid(self, algorithm: Algorithm) -> Grid:
        """Return an algorithm's hyperparameter grid: the user's, or else the default."""
        return self.grids.get(algorithm, GRIDS.get(algorithm, {}))

    def row_cap(self, algorithm: Algorithm) -> int | None:
        """Return the most rows that an algorithm trains on, or None for no limit."""
        return self.max_rows.get(algorithm, ROW_CAPS.get(algorithm, OWN_ROW_CAP))

    def members_of(self, model: str) -> list[Algorithm]:
        """Return the algorithms behind `<strategy>/<model>`; none if there is no such model."""
        strategy, _, name = model.partition("/")
        made_of = {"voting": VOTERS, "soft_voting": VOTERS, "soft_voting_min_cost": VOTERS}
        made_of["stacking"] = self.models
        for algorithm in self.models:
            made_of[algorithm] = made_of[f"{algorithm}_min_cost"] = [algorithm]
        members = made_of.get(name, [])
        return members if strategy in self.strategies and set(members) <= set(self.models) else []
