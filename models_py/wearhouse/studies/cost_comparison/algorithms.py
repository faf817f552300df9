"""The paper's seven classifiers, each a row of one table, and a user's own by its import path."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from lightgbm import LGBMClassifier
from sklearn.base import ClassifierMixin
from sklearn.ensemble import RandomForestClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

ALGORITHMS: dict[str, Callable[[], Any]] = {
    "decision_tree": DecisionTreeClassifier,
    "knn": KNeighborsClassifier,
    "random_forest": RandomForestClassifier,
    "svm": partial(SVC, break_ties=True),
    "mlp": MLPClassifier,
    "lightgbm": partial(LGBMClassifier, n_jobs=1, force_col_wise=True, verbosity=-1),
    "xgboost": partial(XGBClassifier, n_jobs=1),
}


def make_classifier(algorithm: str, parameters: dict[str, Any], seed: int) -> Any:
    """Build a seeded classifier by name or import path. Raise for an unknown parameter."""
    classifier = (ALGORITHMS.get(algorithm) or _imported(algorithm))()
    # The boosting libraries accept any name, so a misspelt one would silently tune nothing.
    if unknown := parameters.keys() - classifier.get_params().keys():
        raise ValueError(f"{algorithm} has no parameter {', '.join(sorted(unknown))}")
    if "random_state" in classifier.get_params():
        classifier.set_params(random_state=seed)
    return classifier.set_params(**parameters)


def _imported(path: str) -> Callable[[], Any]:
    try:
        found = resolve_name(path)
    except (ImportError, AttributeError) as error:
        raise ValueError(f"{path} cannot be imported: {error}") from None
    if not (isinstance(found, type) and issubclass(found, ClassifierMixin)):
        raise ValueError(f"{path} is not a scikit-learn classifier")
    if not (hasattr(found, "predict_proba") or hasattr(found, "decision_function")):
        raise ValueError(f"{path} has neither predict_proba nor decision_function")
    return found
