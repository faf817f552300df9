"""The scalers and oversamplers, each a row of a table, and their pairs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from imblearn import over_sampling
from imblearn.pipeline import Pipeline
from sklearn import preprocessing
from sklearn.impute import SimpleImputer

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.settings.snapshots import Variation

SCALERS: dict[str, Callable[[], Any]] = {
    "none": preprocessing.FunctionTransformer,
    "max_abs": preprocessing.MaxAbsScaler,
    "min_max": preprocessing.MinMaxScaler,
    "normalizer": preprocessing.Normalizer,
    "power": preprocessing.PowerTransformer,
    "robust": preprocessing.RobustScaler,
    "standard": preprocessing.StandardScaler,
}
OVERSAMPLERS: dict[str, Callable[..., Any]] = {
    "smote": over_sampling.SMOTE,
    "adasyn": over_sampling.ADASYN,
    "borderline_smote": over_sampling.BorderlineSMOTE,
    "kmeans_smote": over_sampling.KMeansSMOTE,
    "svm_smote": over_sampling.SVMSMOTE,
}
# ADASYN ends within a few percent of an even split; a sampler that gives up is far off.
_LEAST_BALANCE = 0.9
_FEWEST_ROWS = 6


def preparation(variation: Variation, is_held_out: bool, seed: int) -> list[tuple[str, Any]]:
    """Return the pipeline steps that impute, scale and, last, oversample."""
    scaler, oversampler = variation
    steps = [("impute", SimpleImputer(strategy="median", keep_empty_features=True))]
    if scaler == "power" and is_held_out:
        # Alone, it turns a column that lies far from zero with little spread into a constant.
        steps.append(("centre", preprocessing.StandardScaler()))
    steps.append(("scale", SCALERS[scaler]()))
    return [*steps, ("oversample", OVERSAMPLERS[oversampler](random_state=seed))]


def balance(
    steps: list[tuple[str, Any]], inputs: Floats, labels: Flags
) -> tuple[Any, Floats, Flags]:
    """Scale and oversample. Return the fitted scaling, and the balanced rows and labels."""
    if (rarer := np.bincount(labels, minlength=2).min()) < _FEWEST_ROWS:
        raise ValueError(f"the rarer class has {rarer} rows, and oversampling needs {_FEWEST_ROWS}")
    scaling = Pipeline(steps[:-1])
    balanced, balanced_labels = steps[-1][1].fit_resample(scaling.fit_transform(inputs), labels)
    negatives, positives = np.bincount(balanced_labels)
    if min(negatives, positives) < _LEAST_BALANCE * max(negatives, positives):
        raise ValueError(f"did not balance: {negatives} negatives and {positives} positives")
    return scaling, balanced, balanced_labels
