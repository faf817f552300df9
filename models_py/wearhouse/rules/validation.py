"""Choose a rule's size by cross-validation, and score that whole procedure on rows it never saw."""

import math
from collections.abc import Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from wearhouse.rules.examples import Examples, norm
from wearhouse.rules.rule import Flags, Rule
from wearhouse.rules.search import find_front
from wearhouse.settings.snapshots import RuleSettings

FOLDS = 5
LeftOut = frozenset[int]
Fronts = Mapping[LeftOut, list[Rule]]
"""For each set of folds, the front that was found without them."""
NOISE = 1.0
_CHANCE = 1e-3


@dataclass(frozen=True)
class Choice:
    front: list[Rule]
    held_out: list[Flags]
    """For each rule, what searches limited to its size flagged among rows that they did not see."""
    chosen: int | None


def draw_folds(is_positive: Flags, groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """Groups are dealt out in turn, first those with a positive, so that folds are alike."""
    has_positive = np.bincount(groups, is_positive) > 0
    turns = np.where(has_positive, has_positive.cumsum(), (~has_positive).cumsum())
    return turns[groups] % FOLDS


def search_folds(
    examples: Examples, folds: NDArray[np.intp], limits: RuleSettings, pool: Executor, nested: bool
) -> Fronts:
    """Nested folds need only the pairs: a search without two folds serves each of them."""
    numbers = np.unique(folds).tolist()
    left_outs = [
        some for count in range(3 if nested else 2) for some in combinations(numbers, count)
    ]
    fronts = pool.map(lambda some: find_front(examples, ~np.isin(folds, some), limits), left_outs)
    return dict(zip(map(frozenset, left_outs), fronts, strict=True))


def choose(
    examples: Examples, folds: NDArray[np.intp], fronts: Fronts, without: LeftOut = frozenset()
) -> Choice:
    """The smallest rule within noise of the best. Nothing is read from the folds `without`."""
    front, is_used = fronts[without], ~np.isin(folds, list(without))
    used, folds = examples.take(is_used), folds[is_used]
    held_out = [np.zeros(len(used), np.bool_) for _ in front]
    for fold in np.unique(folds).tolist():
        rows = folds == fold
        values = np.asfortranarray(used.values[rows])
        found = [(rule.nodes, rule.holds(values)) for rule in fronts[without | {fold}]]
        for rule, flagged in zip(front, held_out, strict=True):
            fitting = [flags for nodes, flags in found if nodes <= rule.nodes]
            flagged[rows] = fitting[-1] if fitting else False
    return Choice(front, held_out, _smallest_within_noise(used, held_out) if front else None)


def nested_predictions(examples: Examples, folds: NDArray[np.intp], fronts: Fronts) -> Flags:
    """Each row by a rule whose terms, thresholds and size were all chosen without its fold."""
    flagged = np.zeros(len(examples), np.bool_)
    for fold in np.unique(folds).tolist():
        choice = choose(examples, folds, fronts, frozenset({fold}))
        if choice.chosen is not None:
            rows = folds == fold
            flagged[rows] = choice.front[choice.chosen].holds(examples.values[rows])
    return flagged


def beats_chance(examples: Examples, flagged: Flags) -> bool:
    """Better than flagging all or nothing, and unlikely to be luck by Fisher's exact test."""
    from scipy.special import gammaln, logsumexp

    constants = (examples.score(np.full(len(examples), flag)) for flag in (False, True))
    if examples.score(flagged) <= max(constants):
        return False

    def log_ways(count: int, chosen: int | NDArray[np.intp]) -> float:
        return gammaln(count + 1) - gammaln(chosen + 1) - gammaln(count - chosen + 1)

    rows, positives, drawn = len(examples), int(examples.is_positive.sum()), int(flagged.sum())
    hits = np.arange((flagged & examples.is_positive).sum(), min(positives, drawn) + 1)
    ways = logsumexp(log_ways(positives, hits) + log_ways(rows - positives, drawn - hits))
    return ways - log_ways(rows, drawn) < math.log(_CHANCE)


def _smallest_within_noise(examples: Examples, held_out: list[Flags]) -> int:
    """Noise is the standard error of the difference: rows that both rules get wrong add none."""
    scores = [examples.score(flagged) for flagged in held_out]
    best = int(np.argmax(scores))
    reference = examples.influence(held_out[best])
    for place, flagged in enumerate(held_out[:best]):
        noise = norm(examples.influence(flagged) - reference)
        if scores[place] >= scores[best] - NOISE * noise:
            return place
    return best
