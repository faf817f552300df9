"""Penalised logistic regression with an offset, which scikit-learn does not offer."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit
from threadpoolctl import threadpool_limits

from wearhouse.helpers.arrays import Floats

_MOST_STEPS = 40
_LEAST_GAIN = 1e-3


# BLAS sums in another order on another number of threads.
@threadpool_limits.wrap(limits=1, user_api="blas")
def regress(
    terms: Floats,
    offset: Floats,
    is_repair: NDArray[np.bool_],
    weight: Floats,
    penalty: Floats,
    start: Floats | None = None,
) -> Floats:
    """Fit the coefficients of `terms` [row, term] by Newton's method, under an L2 `penalty`."""
    sign = np.where(is_repair, 1, -1)

    def loss(coefficients: Floats) -> float:
        fit = (weight * log_expit(sign * (offset + terms @ coefficients))).sum()
        return coefficients @ penalty @ coefficients / 2 - fit

    best = np.zeros(terms.shape[1]) if start is None else start
    least = loss(best)
    for _ in range(_MOST_STEPS):
        chance = expit(offset + terms @ best)
        slope = terms.T @ (weight * (chance - is_repair)) + penalty @ best
        scaled = terms * np.sqrt(weight * chance * (1 - chance))[:, None]
        step = np.linalg.solve(scaled.T @ scaled + penalty, slope)
        if step @ slope < _LEAST_GAIN:
            break
        while (tried := loss(best - step)) > least:
            step /= 2
        best, least = best - step, tried
    return best
