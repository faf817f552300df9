"""The log loss in double precision, with probabilities clipped as gplearn clips them."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

LARGEST_LOSS = -math.log(1e-15)


def log_loss(
    scores: NDArray[np.float64], positive: NDArray[np.bool_], weights: NDArray[Any]
) -> float:
    """Compute the weighted mean log loss of log-odds `scores`. NaN if no row has weight."""
    wrongness = np.clip(np.where(positive, -scores, scores), -LARGEST_LOSS, LARGEST_LOSS)
    return weighted_mean(np.log1p(np.exp(wrongness)), weights)


def weighted_mean(losses: NDArray[Any], weights: NDArray[Any]) -> float:
    """Return the weighted mean, or NaN if no row has weight."""
    total = weights.sum()
    return float((losses * weights).sum() / total) if total else math.nan
