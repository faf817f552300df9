"""The five metrics by which the search passes or keeps a model."""

import numpy as np
from sklearn.metrics import roc_auc_score

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.studies.symbolic_ensembles.schemas import COUNTS, METRICS


def gate_scores(labels: Flags, outputs: Floats, *, is_balanced: bool) -> dict[str, float]:
    """Compute the five metrics and the confusion counts. An output above 0 is a positive.

    `is_balanced` gives each class half of the weight.
    """
    counts = np.bincount(2 * labels + (outputs > 0), minlength=4).reshape(2, 2)
    if not counts.sum(axis=1).all():
        raise ValueError("a fold lacks one of the two classes")
    weights = counts / counts.sum(axis=1, keepdims=True) if is_balanced else counts
    true_negatives, false_positives, false_negatives, true_positives = weights.ravel()
    metrics = (
        (true_positives + true_negatives) / weights.sum(),
        roc_auc_score(labels, outputs),
        true_positives / (true_positives + false_positives) if true_positives else 0,
        true_positives / (true_positives + false_negatives),
        2 * true_positives / (2 * true_positives + false_positives + false_negatives),
    )
    named = dict(zip(METRICS, map(float, metrics), strict=True))
    return named | dict(zip(COUNTS, counts.ravel().tolist(), strict=True))


def lowest_mean(scores: list[dict[str, float]]) -> float:
    """Return the weakest of the five metrics, each averaged over the folds."""
    return min(float(np.mean([score[metric] for score in scores])) for metric in METRICS)
