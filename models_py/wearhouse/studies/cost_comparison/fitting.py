"""Fit one classifier on one data set, and keep what it says of the scored rows."""

import json
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from lightgbm.basic import LightGBMError
from scipy.special import softmax
from sklearn.utils.validation import has_fit_parameter

from wearhouse.helpers.digests import digest
from wearhouse.settings.root import Settings
from wearhouse.studies.cost_comparison.algorithms import make_classifier
from wearhouse.studies.cost_comparison.datasets import dataset_key, prepare_datasets, published_fold
from wearhouse.studies.cost_comparison.strategies import STRATEGIES, Rows, class_weights
from wearhouse.studies.cost_comparison.study import Study
from wearhouse.studies.resumable import Arrays, Store, reason_of


@dataclass(frozen=True)
class Fit:
    """One grid point of one classifier, on one strategy's data for one fold."""

    strategy: str
    algorithm: str
    parameters: str
    max_rows: int | None
    fold: int
    has_plain_folds: bool

    @classmethod
    def of(cls, planned: dict[str, Any], fold: int) -> "Fit":
        """Return the fit for a row of the plan. Both protocols share the final fit."""
        named = {key: planned[key] for key in ("strategy", "algorithm", "parameters", "max_rows")}
        is_published = planned["protocol"] == "as_published"
        return cls(**named, fold=fold, has_plain_folds=is_published and fold > 0)

    @property
    def key(self) -> str:
        """The key under which its result is stored."""
        return f"fit-{digest(*astuple(self))}"

    @property
    def dataset(self) -> tuple[str, int]:
        """The strategy and fold of the data set that it reads."""
        return self.strategy, 0 if self.has_plain_folds else self.fold


def complete_fits(study: Study, importances: pa.Table, fits: Sequence[Fit]) -> None:
    """Run the fits that are not yet stored, after preparing their data sets."""
    prepare_datasets(study, importances, {f.dataset for f in fits if f.key not in study.store})
    work = {fit.key: partial(_attempt, fit, study.store, study.settings) for fit in fits}
    study.store.complete("Fits", work, study.settings.thread_count)


def _attempt(fit: Fit, store: Store, settings: Settings) -> Arrays:
    data: Arrays = store[dataset_key(*fit.dataset)]
    if "reason" in data:
        return data
    try:
        if fit.has_plain_folds:
            data = published_fold(data, fit.fold, settings)
        return _fit(fit, data, settings)
    except (ValueError, TypeError, LightGBMError) as error:
        return {"reason": reason_of(error)}


def _fit(fit: Fit, data: Arrays, settings: Settings) -> Arrays:
    classifier = make_classifier(fit.algorithm, json.loads(fit.parameters), settings.seed)
    rows = _capped(data["classes"], fit.max_rows, settings.seed)
    classes, weights = data["classes"][rows], {}
    if STRATEGIES[fit.strategy].weighs:
        if not has_fit_parameter(classifier, "sample_weight"):
            raise ValueError(f"{fit.algorithm} takes no weights")
        weights["sample_weight"] = class_weights(settings)[classes]
    # XGBoost wants its classes numbered without holes.
    present, encoded = np.unique(classes, return_inverse=True)
    classifier.fit(data["features"][rows], encoded, **weights)

    probabilities = np.zeros((len(data["scored_features"]), settings.fleet.class_count), np.float32)
    probabilities[:, present] = _probabilities(classifier, data["scored_features"])
    return {
        "probabilities": probabilities,
        "actual": data["scored_classes"].astype(np.int16),
        "training_rows": len(rows),
        "available_rows": len(data["classes"]),
    }


def _probabilities(classifier: Any, features: Any) -> Any:
    """Class probabilities, or else the softmax of margins, which keeps the prediction."""
    if hasattr(classifier, "predict_proba"):
        return classifier.predict_proba(features)
    margins = classifier.decision_function(features)
    return softmax(margins if margins.ndim == 2 else np.c_[-margins, margins], axis=1)


def _capped(classes: Rows, most: int | None, seed: int) -> Rows:
    """Sample at most `most` row positions, in the classes' own proportions."""
    if most is None or len(classes) <= most:
        return np.arange(len(classes))
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    by_class = shuffled[np.argsort(classes[shuffled], kind="stable")]
    return np.sort(by_class[np.linspace(0, len(classes) - 1, most).astype(int)])
