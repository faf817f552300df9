"""The search's two inner loops. Rows come positives first.

A cut is scored by `merit`, the fields of a `Merit`. Where its scale is zero, it is scored by how
well it separates the classes, which shows a useful condition before its partners are found.
"""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wearhouse.features.compiling import entry, inner
from wearhouse.rules.terms import PRODUCT, RATIO, SUM

Array: TypeAlias = NDArray[Any]
BINS = 48
PROBES = 7


def score(merit: Any, hits: float, alarms: float, positives: float, negatives: float) -> float:
    if merit[4] > 0:
        gain = merit[0] * hits - merit[1] * alarms + merit[2]
        return gain / (merit[3] * (hits + alarms) + merit[4])
    # One less the Bhattacharyya coefficient, which does not depend on the classes' sizes.
    found, wrong = hits / positives, alarms / negatives
    if found <= wrong:
        return 0.0
    return 1 - math.sqrt(abs(found * wrong)) - math.sqrt(abs((1 - found) * (1 - wrong)))


_score = inner(score)


@entry
def screen_terms(
    parts: Array,
    recipes: Array,
    factors: Array,
    weight: Array,
    positives: int,
    merit: Array,
    cells: Array,
    bins: Array,
    tallies: Array,
    scores: Array,
) -> None:
    """Roughly, the best score of a cut on each recipe's term: an operation on two of `parts`.

    Values are not sorted, but squashed into bins that are narrowest where the rarer class lies.
    """
    rows = len(weight)
    first, rarer = (0, positives) if 2 * positives <= rows else (positives, rows - positives)
    for number in range(len(scores)):
        operation, factor = recipes[number, 0], factors[number]
        left, right = parts[recipes[number, 1]], parts[recipes[number, 2]]
        if operation == SUM:
            for row in range(rows):
                cells[row] = left[row] + factor * right[row]
        elif operation == PRODUCT:
            for row in range(rows):
                cells[row] = left[row] * right[row]
        elif operation == RATIO:
            for row in range(rows):
                cells[row] = left[row] / right[row]
        else:
            for row in range(rows):
                cells[row] = left[row]

        probes, known = tallies[0], 0
        for row in range(first, first + rarer):
            if math.isfinite(cells[row]):
                carried = np.float64(cells[row])
                for place in range(known):
                    other = probes[place]
                    probes[place] = other if other < carried else carried
                    carried = carried if other < carried else other
                probes[known] = carried
                known += 1
                if known == PROBES:
                    break
        scores[number] = -np.inf
        if known == 0:
            continue
        centre = np.float32(probes[known // 2])
        spread = np.float32(probes[known - 1 - known // 4] - probes[known // 4])
        spread += np.float32(1e-6 * abs(centre) + 1e-30)
        half = np.float32(BINS / 2 - 0.01)
        for row in range(rows):
            offset = cells[row] - centre
            spot = half + half * offset / (abs(offset) + spread)
            bins[row] = np.uint32(spot if spot >= 0 else np.float32(BINS))

        for place in range(BINS + 1):
            tallies[0, place] = tallies[1, place] = 0
        for row in range(positives):
            tallies[0, bins[np.uint64(row)]] += weight[np.uint64(row)]
        for row in range(positives, rows):
            tallies[1, bins[np.uint64(row)]] += weight[np.uint64(row)]
        known_hits = known_alarms = hits = alarms = 0.0
        for place in range(BINS):
            known_hits += tallies[0, place]
            known_alarms += tallies[1, place]
        all_hits, all_alarms = known_hits + tallies[0, BINS], known_alarms + tallies[1, BINS]
        best = -np.inf
        for place in range(BINS - 1):
            hits += tallies[0, place]
            alarms += tallies[1, place]
            below = _score(merit, hits, alarms, all_hits, all_alarms)
            above = _score(merit, known_hits - hits, known_alarms - alarms, all_hits, all_alarms)
            best = below if below > best else best
            best = above if above > best else best
        scores[number] = best


@entry
def best_cuts(
    values: Array, orders: Array, weight: Array, positives: int, merit: Array, cuts: Array
) -> None:
    """Exactly, each term's best cut: its score, 1 if it keeps what is above, and its threshold."""
    for term in range(len(values)):
        cells, order = values[term], orders[term]
        all_hits = all_alarms = known_hits = known_alarms = hits = alarms = 0.0
        for row in range(len(weight)):
            known = weight[row] if cells[row] == cells[row] else 0.0
            if row < positives:
                all_hits, known_hits = all_hits + weight[row], known_hits + known
            else:
                all_alarms, known_alarms = all_alarms + weight[row], known_alarms + known
        best, was_tied = -np.inf, False
        for place in range(len(weight) - 1):
            row, following = order[place], order[place + 1]
            if row < positives:
                hits += weight[row]
            else:
                alarms += weight[row]
            if not cells[row] < cells[following]:
                was_tied = True
                continue
            # The best cut never lies inside a run of one class.
            is_inside = (row < positives) == (following < positives) and not was_tied
            was_tied = False
            if is_inside and place + 2 < len(weight) and cells[following] < cells[order[place + 2]]:
                continue
            below = _score(merit, hits, alarms, all_hits, all_alarms)
            above = _score(merit, known_hits - hits, known_alarms - alarms, all_hits, all_alarms)
            if below > best or above > best:
                best = above if above > below else below
                cuts[term, 1] = 1.0 if above > below else 0.0
                cuts[term, 2] = cells[row] / 2 + cells[following] / 2
        cuts[term, 0] = best
