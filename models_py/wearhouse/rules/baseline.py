"""LightGBM with its default trees, on the same rows and folds as the rules."""

import lightgbm
import numpy as np

from wearhouse.hazard.boosting import repeatable_parameters
from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.rules.examples import Examples
from wearhouse.settings.root import Settings


def boosted_risks(examples: Examples, left_out: Flags, settings: Settings) -> Floats:
    """Fit LightGBM on the other rows, and return its probabilities for those `left_out`."""
    training = examples.sample(~left_out, settings.snapshots.rules.max_rows)
    data = lightgbm.Dataset(
        training.values,
        training.is_positive,
        weight=training.weight,
        categorical_feature=np.flatnonzero(examples.is_category).tolist(),
    )
    booster = lightgbm.train(repeatable_parameters(settings) | {"objective": "binary"}, data)
    return np.asarray(booster.predict(examples.values[left_out], num_threads=1))


def boosted_decisions(examples: Examples, risks: Floats) -> Flags:
    """Flag the rows above even odds or, with prices, where flagging is expected to pay."""
    price = examples.alarm_price or 1.0
    return risks > price / (1 + price)


def area_under_curve(is_positive: Flags, scores: Floats | Flags) -> float:
    """Compute the ROC AUC: the chance that a positive outscores a negative, ties half."""
    positives, negatives = scores[is_positive], np.sort(scores[~is_positive])
    below, up_to = negatives.searchsorted(positives), negatives.searchsorted(positives, "right")
    return float((below + up_to).mean() / (2 * len(negatives)))
