"""The search's two inner loops. Rows come positives first, and `merit` is a `Merit` as an array."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import entry, inner
from wearhouse.rules.terms import PRODUCT, RATIO, SUM

Array: TypeAlias = NDArray[Any]
BINS = 48
PROBES = 7


def score(merit: Any, hits: float, alarms: float, positives: float, negatives: float) -> float:
    """Score a cut by the `merit` or, for `SEPARATION`, by how well it parts the classes."""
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
    pairings: Array,
    factors: Array,
    weight: Array,
    positives: int,
    merit: Array,
    cells: Array,
    bins: Array,
    tallies: Array,
    scores: Array,
) -> None:
    """Estimate the best score of a cut on each pairing: an operation on two of `parts`.

    Values are not sorted, but squashed into bins that are narrowest where the rarer class lies.
    """
    rows = len(weight)
    first, rarer = (0, positives) if 2 * positives <= rows else (positives, rows - positives)
    for number in range(len(scores)):
        operation, factor = pairings[number, 0], factors[number]
        left, right = parts[pairings[number, 1]], parts[pairings[number, 2]]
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
            spot = half + half * (offset / (abs(offset) + spread))
            bins[row] = np.uint32(spot if 0 <= spot < BINS else np.float32(BINS))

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
    values: Array,
    orders: Array,
    blurs: Array,
    weight: Array,
    positives: int,
    merit: Array,
    cuts: Array,
) -> None:
    """Find each term's exact best cut: its score, 1 if it keeps what is above, its threshold.

    A row within the term's blur of the threshold counts in part on each side.
    """
    rows = len(weight)
    for term in range(len(values)):
        cells, order, blur = values[term], orders[term], blurs[term]
        all_hits = all_alarms = known_hits = known_alarms = 0.0
        for row in range(positives):
            all_hits += weight[row]
            known_hits += weight[row] if cells[row] == cells[row] else 0.0
        for row in range(positives, rows):
            all_alarms += weight[row]
            known_alarms += weight[row] if cells[row] == cells[row] else 0.0

        # The rows from `start` to `stop` are in the blur. A moment is a sum of weighted values.
        start = stop = 0
        hits = alarms = near_hits = near_alarms = hit_moment = alarm_moment = 0.0
        best = -np.inf
        for place in range(rows - 1):
            lower, upper = cells[order[place]], cells[order[place + 1]]
            threshold = lower / 2 + upper / 2
            if not lower < threshold < upper:
                continue
            while stop < rows and cells[order[stop]] < threshold + blur:
                row, stop = order[stop], stop + 1
                hit = weight[row] * (row < positives)
                near_hits, near_alarms = near_hits + hit, near_alarms + weight[row] - hit
                hit_moment += hit * cells[row]
                alarm_moment += (weight[row] - hit) * cells[row]
            while start < stop and cells[order[start]] <= threshold - blur:
                row, start = order[start], start + 1
                hit = weight[row] * (row < positives)
                hits, alarms = hits + hit, alarms + weight[row] - hit
                near_hits, near_alarms = near_hits - hit, near_alarms - weight[row] + hit
                hit_moment -= hit * cells[row]
                alarm_moment -= (weight[row] - hit) * cells[row]
            low_hits, low_alarms = hits, alarms
            if start < stop:
                low_hits += ((threshold + blur) * near_hits - hit_moment) / (2 * blur)
                low_alarms += ((threshold + blur) * near_alarms - alarm_moment) / (2 * blur)
            else:
                near_hits = near_alarms = hit_moment = alarm_moment = 0.0
            high_hits, high_alarms = known_hits - low_hits, known_alarms - low_alarms
            below = _score(merit, low_hits, low_alarms, all_hits, all_alarms)
            above = _score(merit, high_hits, high_alarms, all_hits, all_alarms)
            if below > best or above > best:
                best = above if above > below else below
                cuts[term, 1] = 1.0 if above > below else 0.0
                cuts[term, 2] = threshold
        cuts[term, 0] = best
