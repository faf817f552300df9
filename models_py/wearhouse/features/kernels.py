"""tsfresh's definitions, edge rules included, for a tile of windows of one length."""

import math

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import inner
from wearhouse.features import passes
from wearhouse.features.catalogue import (
    CHANGES,
    ENERGY,
    EXTREMES,
    SHAPE,
    SORT,
    SPREAD,
    SUM,
    TREND,
    Kernel,
    TrendAttribute,
)
from wearhouse.features.lanes import Lanes, Tile, full, load, magnitude, sqrt, store, where

# tsfresh leaves autocorrelation undefined where numpy's `isclose` finds the variance to be 0.
_NO_VARIANCE = 1e-8


@inner
def evaluate(
    tile: Tile,
    n: int,
    needs: int,
    steps: NDArray[np.float64],
    ordered: Tile,
    scratch: Tile,
    results: Tile,
) -> None:
    """Compute a row of `results` for each row of `steps`: a kernel and its two parameters."""
    zero, unknown = full(0.0), full(math.nan)
    total = mean = squares = variance = deviation = trend = energy = low = high = unknown
    absolute_steps = squared_steps = second = third = fourth = unknown
    if needs & SUM:
        total = passes.total(tile, n, scratch)
        mean = total / n
    # A plain 0 would have numba compile the pass a second time, for that literal.
    origin = n - n
    if needs & SPREAD == SPREAD:
        squares = passes.lagged_products(tile, origin, n, origin, mean)
        variance = squares / n
        deviation = sqrt(variance)
    if needs & TREND == TREND:
        trend = passes.time_products(tile, n, mean)
    if needs & ENERGY:
        energy = passes.lagged_products(tile, origin, n, origin, zero)
    if needs & EXTREMES:
        low, high = passes.extremes(tile, n)
    if needs & CHANGES:
        absolute_steps, squared_steps = passes.changes(tile, n)
    if needs & SHAPE:
        second, third, fourth = passes.central_sums(tile, n)
    if needs & SORT:
        passes.sort_into(ordered, tile, n)

    size = float(n)
    for step in range(len(steps)):
        kernel, parameter = int(steps[step, 0]), steps[step, 1]
        x = unknown
        if kernel == Kernel.sum_values:
            x = total
        elif kernel == Kernel.median:
            x = (load(ordered, (n - 1) >> 1) + load(ordered, n >> 1)) * 0.5
        elif kernel == Kernel.mean:
            x = mean
        elif kernel == Kernel.length:
            x = full(size)
        elif kernel == Kernel.standard_deviation:
            x = deviation
        elif kernel == Kernel.variance:
            x = variance
        elif kernel == Kernel.root_mean_square:
            x = sqrt(energy / size)
        elif kernel == Kernel.maximum:
            x = high
        elif kernel == Kernel.absolute_maximum:
            x = where(high < zero - low, zero - low, high)
        elif kernel == Kernel.minimum:
            x = low
        elif kernel == Kernel.mean_change:
            x = (load(tile, n - 1) - load(tile, 0)) / (size - 1)
        elif kernel == Kernel.mean_abs_change:
            x = absolute_steps / (size - 1)
        elif kernel == Kernel.absolute_sum_of_changes:
            x = absolute_steps
        elif kernel == Kernel.mean_second_derivative_central and n > 2:
            x = load(tile, n - 1) - load(tile, n - 2) - load(tile, 1) + load(tile, 0)
            x /= 2 * (size - 2)
        elif kernel == Kernel.cid_ce:
            x = sqrt(squared_steps)
            if parameter:
                x = where(deviation <= zero, zero, x / deviation)
        elif kernel == Kernel.linear_trend and n > 1:
            x = _linear_trend(int(parameter), n, mean, squares, trend, scratch)
        elif kernel == Kernel.abs_energy:
            x = energy
        elif kernel == Kernel.energy_ratio_by_chunks:
            # As numpy's `array_split` cuts: the first chunks take one spare cell each.
            chunk, spare = divmod(n, int(parameter))
            focus = int(steps[step, 2])
            start = focus * chunk + (focus if focus < spare else spare)
            stop = start + chunk + (focus < spare)
            x = passes.lagged_products(tile, start, stop, origin, zero) / energy
        elif kernel == Kernel.quantile:
            x = _quantile(ordered, n, parameter)
        elif kernel == Kernel.skewness and n > 2:
            x = third / second / sqrt(second) * (size * math.sqrt(size - 1) / (size - 2))
        elif kernel == Kernel.kurtosis and n > 3:
            x = fourth / (second * second) * (size * (size + 1)) - 3 * (size - 1)
            x *= (size - 1) / ((size - 2) * (size - 3))
        elif kernel == Kernel.variation_coefficient:
            x = deviation / mean
        elif kernel == Kernel.autocorrelation and parameter < size:
            lag = int(parameter)
            x = passes.lagged_products(tile, origin, n - lag, lag, mean) / (variance * (n - lag))
            x = where(variance <= _NO_VARIANCE, unknown, x)
        store(results, step, where(magnitude(x) < math.inf, x, unknown))


@inner
def _quantile(ordered: Tile, n: int, q: float) -> Lanes:
    position = (n - 1) * q
    row = int(position)
    share = position - row
    below, above = load(ordered, row), load(ordered, row + (row + 1 < n))
    # From the nearer end, as numpy does, so that rounding agrees.
    if share < 0.5:
        return below + (above - below) * share
    return above - (above - below) * (1 - share)


@inner
def _linear_trend(
    attribute: int, n: int, mean: Lanes, squares: Lanes, trend: Lanes, scratch: Tile
) -> Lanes:
    size = float(n)
    # Scaled by the reciprocal, as numpy's `cov` is: near a perfect line, the last bit counts.
    time_variance = (size - 1) * size * (size + 1) / 12 * (1 / size)
    variance, covariance = squares * (1 / size), trend * (1 / size)
    if attribute == TrendAttribute.slope:
        return covariance / time_variance
    if attribute == TrendAttribute.intercept:
        return mean - covariance / time_variance * ((size - 1) / 2)
    r = covariance / sqrt(variance * time_variance)
    r = where(variance <= 0.0, where(magnitude(covariance) <= 0.0, math.nan, 0.0), r)
    r = where(full(1.0) < r, 1.0, where(r < -1.0, -1.0, r))
    if attribute == TrendAttribute.rvalue:
        return r
    if attribute == TrendAttribute.stderr:
        return full(0.0) if n == 2 else sqrt((1.0 - r * r) * variance / time_variance / (size - 2))
    if n == 2:
        return where(magnitude(trend) <= 0.0, 1.0, 0.0)
    return _p_value(magnitude(r), n - 2, scratch)


@inner
def _p_value(sine: Lanes, freedom: int, scratch: Tile) -> Lanes:
    """Student's two-sided test of a correlation, by the finite series for whole degrees of freedom.

    The correlation's magnitude is the sine of the angle in which that series is written.
    """
    cosine_squared = (1.0 - sine) * (1.0 + sine)
    series, term = full(0.0), sine
    k = freedom & 1
    while k < freedom:
        series += term
        k += 2
        term *= cosine_squared * ((k - 1) / k)
    if freedom & 1:
        series = (passes.arcsine(sine, scratch) + series * sqrt(cosine_squared)) * (2 / math.pi)
    return where(full(1.0) < series, 0.0, 1.0 - series)
