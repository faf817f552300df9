"""Passes over the first `n` rows of a tile. Each gives a value for every window in the tile."""

import math

from wearhouse.compiling import inner
from wearhouse.features.lanes import Lanes, Tile, full, load, magnitude, store, where

_PAIRWISE_BLOCK = 128
SCRATCH_ROWS = 32  # one for each time that the longest possible window can be halved


@inner
def total(tile: Tile, n: int, scratch: Tile) -> Lanes:
    """Return each window's sum, added in numpy's pairwise order.

    The order matters: on a constant window, the mean's rounding error is all that tsfresh's
    deviations consist of, and it decides whether a correlation is 0 or undefined.
    """
    start = 0
    while True:
        # Halve down to the block that begins at `start`, noting each turn to the right as a bit.
        low, size, depth, turns = 0, n, 0, 0
        while size > _PAIRWISE_BLOCK:
            half = size // 16 * 8
            depth += 1
            turns *= 2
            if start < low + half:
                size = half
            else:
                low, size, turns = low + half, size - half, turns + 1
        stop = start + size

        result = full(0.0)
        if size >= 8:
            a = b = c = d = e = f = g = h = result
            while start + 8 <= stop:
                a, b = a + load(tile, start), b + load(tile, start + 1)
                c, d = c + load(tile, start + 2), d + load(tile, start + 3)
                e, f = e + load(tile, start + 4), f + load(tile, start + 5)
                g, h = g + load(tile, start + 6), h + load(tile, start + 7)
                start += 8
            result = ((a + b) + (c + d)) + ((e + f) + (g + h))
        while start < stop:
            result += load(tile, start)
            start += 1

        while turns & 1:
            result += load(scratch, depth)
            depth, turns = depth - 1, turns >> 1
        if depth == 0:
            return result
        store(scratch, depth, result)


@inner
def lagged_products(tile: Tile, start: int, stop: int, lag: int, centre: Lanes) -> Lanes:
    """Return the sum of (x[i] - centre) * (x[i + lag] - centre); at lag 0, of squares."""
    result = full(0.0)
    while start < stop:
        result += (load(tile, start) - centre) * (load(tile, start + lag) - centre)
        start += 1
    return result


@inner
def time_products(tile: Tile, n: int, mean: Lanes) -> Lanes:
    """Return the sum of each deviation times its distance from the window's middle."""
    result = full(0.0)
    for row in range(n):
        result += (load(tile, row) - mean) * (row - (n - 1) / 2)
    return result


@inner
def extremes(tile: Tile, n: int) -> tuple[Lanes, Lanes]:
    """Return the least and the greatest value."""
    low = high = load(tile, 0)
    for row in range(n):
        x = load(tile, row)
        low, high = where(x < low, x, low), where(high < x, x, high)
    return low, high


@inner
def changes(tile: Tile, n: int) -> tuple[Lanes, Lanes]:
    """Return the sums of the absolute and of the squared steps."""
    absolute = squared = full(0.0)
    for row in range(n - 1):
        step = load(tile, row + 1) - load(tile, row)
        absolute += magnitude(step)
        squared += step * step
    return absolute, squared


@inner
def central_sums(tile: Tile, n: int) -> tuple[Lanes, Lanes, Lanes]:
    """Return the sums of the deviations' second, third and fourth powers.

    Measured from the first value, so that a large level costs no precision and a constant window
    gives exact zeros, as in pandas.
    """
    origin = load(tile, 0)
    offset = second = third = fourth = full(0.0)
    for row in range(n):
        offset += load(tile, row) - origin
    offset /= n
    for row in range(n):
        deviation = load(tile, row) - origin - offset
        square = deviation * deviation
        second += square
        third += square * deviation
        fourth += square * square
    return second, third, fourth


@inner
def sort_into(ordered: Tile, tile: Tile, n: int) -> None:
    """Sort each window by Batcher's merge exchange, in which all lanes take the same steps."""
    for row in range(n):
        store(ordered, row, load(tile, row))
    top = 1
    while 2 * top < n:
        top *= 2
    bit = top
    while bit:
        merge, side, distance = top, 0, bit
        while distance:
            row = side
            while row + distance < n:
                a, b = load(ordered, row), load(ordered, row + distance)
                store(ordered, row, where(a < b, a, b))
                store(ordered, row + distance, where(b < a, a, b))
                row += 1
                row += (row & bit) ^ side  # on to the next row whose `bit` equals `side`
            merge, side, distance = merge >> 1, bit, merge - bit
        bit >>= 1


@inner
def arcsine(x: Lanes, scratch: Tile) -> Lanes:
    """Compute the arcsine one lane at a time: processors have no vector instruction for it."""
    store(scratch, 0, x)
    for lane in range(scratch.shape[1]):
        scratch[0, lane] = math.asin(scratch[0, lane])
    return load(scratch, 0)
