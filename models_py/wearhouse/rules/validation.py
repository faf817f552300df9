"""Choose a rule's size by cross-validation, and score that whole procedure on rows it never saw."""

import math
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, logsumexp

from wearhouse.rules.examples import Examples, norm
from wearhouse.rules.rule import Flags, Rule
from wearhouse.rules.search import BLURRED, SHARP, Style, find_front
from wearhouse.settings.snapshots import RuleSettings

FOLDS = 5
LeftOut: TypeAlias = frozenset[int]
_NOISE = 0.5
"""In standard errors."""
_OVERFIT = 0.03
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


class CrossValidation:
    """Nested folds need only a search for each pair of them, which serves both."""

    def __init__(
        self, examples: Examples, folds: NDArray[np.intp], limits: RuleSettings, pool: Executor
    ) -> None:
        self._examples, self._folds, self._limits, self._pool = examples, folds, limits, pool
        self._numbers: list[int] = np.unique(folds).tolist()
        self._fronts: dict[tuple[Style, LeftOut], list[Rule]] = {}

    def choose(self, without: LeftOut = frozenset(), may_blur: bool = True) -> Choice:
        """The smallest rule within noise of the best. Nothing is read from the folds `without`."""
        used = self._examples.take(~np.isin(self._folds, list(without)))
        sharp = self._choice(SHARP, without, used)
        if not may_blur or not _overfits(used, sharp):
            return sharp
        blurred = self._choice(BLURRED, without, used)
        return _better(used, sharp, blurred)

    def nested_predictions(self) -> Flags:
        """Each row by a rule whose terms, thresholds and size were all chosen without its fold."""
        flagged = np.zeros(len(self._examples), np.bool_)
        for fold in self._numbers:
            choice, rows = self.choose(frozenset({fold})), self._folds == fold
            if choice.chosen is not None:
                flagged[rows] = choice.front[choice.chosen].holds(self._examples.values[rows])
        return flagged

    def _choice(self, style: Style, without: LeftOut, used: Examples) -> Choice:
        inner = [fold for fold in self._numbers if fold not in without]
        self._search(style, [without, *(without | {fold} for fold in inner)])
        front, folds = self._fronts[style, without], self._folds[np.isin(self._folds, inner)]
        held_out = [np.zeros(len(used), np.bool_) for _ in front]
        for fold in inner:
            rows = np.flatnonzero(folds == fold)
            values = np.asfortranarray(used.values[rows])
            for found in self._fronts[style, without | {fold}]:
                flags = found.holds(values)
                for rule, flagged in zip(front, held_out, strict=True):
                    if found.nodes <= rule.nodes:
                        flagged[rows] = flags
        return Choice(front, held_out, _first_within_noise(used, held_out) if front else None)

    def _search(self, style: Style, left_outs: Iterable[LeftOut]) -> None:
        def search(left_out: LeftOut) -> None:
            among = ~np.isin(self._folds, list(left_out))
            self._fronts[style, left_out] = find_front(self._examples, among, self._limits, style)

        list(self._pool.map(search, [own for own in left_outs if (style, own) not in self._fronts]))


def beats_chance(examples: Examples, flagged: Flags) -> bool:
    """Better than flagging all or nothing, and unlikely to be luck by Fisher's exact test."""
    constants = (examples.score(np.full(len(examples), flag)) for flag in (False, True))
    if examples.score(flagged) <= max(constants):
        return False

    def log_ways(count: int, chosen: int | NDArray[np.intp]) -> float:
        return gammaln(count + 1) - gammaln(chosen + 1) - gammaln(count - chosen + 1)

    rows, positives, drawn = len(examples), int(examples.is_positive.sum()), int(flagged.sum())
    hits = np.arange((flagged & examples.is_positive).sum(), min(positives, drawn) + 1)
    ways = logsumexp(log_ways(positives, hits) + log_ways(rows - positives, drawn - hits))
    return ways - log_ways(rows, drawn) < math.log(_CHANCE)


def _overfits(examples: Examples, choice: Choice) -> bool:
    """Whether there is something to learn, but the largest rule's score does not hold up."""
    if choice.chosen is None or not beats_chance(examples, choice.held_out[choice.chosen]):
        return False
    fitted = examples.score(choice.front[-1].holds(examples.values))
    return fitted - max(map(examples.score, choice.held_out)) > _OVERFIT


def _better(examples: Examples, *choices: Choice) -> Choice:
    made = sorted(
        (
            (own.front[own.chosen].nodes, own.held_out[own.chosen], own)
            for own in choices
            if own.chosen is not None
        ),
        key=lambda entry: entry[0],
    )
    return made[_first_within_noise(examples, [flagged for _, flagged, _ in made])][2]


def _first_within_noise(examples: Examples, held_out: list[Flags]) -> int:
    """Noise is that of the difference from the best: rows that both get wrong add none."""
    scores = [examples.score(flagged) for flagged in held_out]
    best = int(np.argmax(scores))
    reference = examples.influence(held_out[best])
    for place, flagged in enumerate(held_out[:best]):
        if scores[best] - scores[place] <= _NOISE * norm(examples.influence(flagged) - reference):
            return place
    return best
