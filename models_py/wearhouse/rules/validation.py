"""Choose a rule's size by cross-validation, and score that whole procedure on rows it never saw."""

import math
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, logsumexp

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.rules.examples import Examples, norm
from wearhouse.rules.rule import Rule
from wearhouse.rules.search import find_front
from wearhouse.rules.styles import BLURRED, SHARP, Style
from wearhouse.settings.snapshots import RuleSettings

FOLDS = 5
LeftOut: TypeAlias = frozenset[int]
_OVERFIT = 0.03
_CHANCE = 1e-3
_SERIOUS = 0.7
"""The share of the best score below which a rule says little about the others."""


@dataclass(frozen=True)
class Choice:
    """The best rule of each size, their held-out predictions, and the one chosen."""

    front: list[Rule]
    held_out: list[Flags]
    """For each rule, what searches limited to its size flagged among rows that they did not see."""
    chosen: int | None


def draw_folds(is_positive: Flags, groups: NDArray[np.intp]) -> NDArray[np.intp]:
    """Assign each row a fold, keeping groups whole and spreading the positives evenly."""
    has_positive = np.bincount(groups, is_positive) > 0
    turns = np.where(has_positive, has_positive.cumsum(), (~has_positive).cumsum())
    return turns[groups] % FOLDS


class CrossValidation:
    """Runs and caches the searches of nested cross-validation.

    One search without a pair of folds serves as an inner fold for both.
    """

    def __init__(
        self, examples: Examples, folds: NDArray[np.intp], limits: RuleSettings, pool: Executor
    ) -> None:
        self._examples, self._folds, self._limits, self._pool = examples, folds, limits, pool
        self._numbers: list[int] = np.unique(folds).tolist()
        self._fronts: dict[tuple[Style, LeftOut], list[Rule]] = {}

    def choose(self, without: LeftOut = frozenset()) -> Choice:
        """Choose among sharp rules or, if those overfit, blurred ones that do as well."""
        used = self._examples.take(~np.isin(self._folds, list(without)))
        sharp = self.choose_in(SHARP, without)
        if not _overfits(used, sharp):
            return sharp
        return _better(used, sharp, self.choose_in(BLURRED, without))

    def nested_predictions(self) -> Flags:
        """Predict each row by a rule that was found and sized without its fold."""
        flagged = np.zeros(len(self._examples), np.bool_)
        for fold in self._numbers:
            choice, rows = self.choose(frozenset({fold})), self._folds == fold
            if choice.chosen is not None:
                flagged[rows] = choice.front[choice.chosen].holds(self._examples.values[rows])
        return flagged

    def choose_in(self, style: Style, without: LeftOut = frozenset()) -> Choice:
        """Choose the smallest rule within noise of the best, never reading folds `without`."""
        is_used = ~np.isin(self._folds, list(without))
        used, folds = self._examples.take(is_used), self._folds[is_used]
        inner = [fold for fold in self._numbers if fold not in without]
        self._search(style, [without, *(without | {fold} for fold in inner)])
        front = self._fronts[style, without]
        held_out = [np.zeros(len(used), np.bool_) for _ in front]
        for fold in inner:
            rows = np.flatnonzero(folds == fold)
            values = np.asfortranarray(used.values[rows])
            for found in self._fronts[style, without | {fold}]:
                flags = found.holds(values)
                for rule, flagged in zip(front, held_out, strict=True):
                    if found.nodes <= rule.nodes:
                        flagged[rows] = flags
        chosen = _smallest_within_noise(used, front, held_out, style.tolerance) if front else None
        return Choice(front, held_out, chosen)

    def _search(self, style: Style, left_outs: Iterable[LeftOut]) -> None:
        def search(left_out: LeftOut) -> None:
            among = ~np.isin(self._folds, list(left_out))
            self._fronts[style, left_out] = find_front(self._examples, among, self._limits, style)

        list(self._pool.map(search, [own for own in left_outs if (style, own) not in self._fronts]))


def beats_chance(examples: Examples, flagged: Flags) -> bool:
    """Return whether flags beat flagging all or nothing, and pass Fisher's exact test."""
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


def _better(examples: Examples, sharp: Choice, blurred: Choice) -> Choice:
    """Choose by held-out score. Within noise the blurred wins, unless it is twice as long."""
    if sharp.chosen is None or blurred.chosen is None:
        return sharp
    best_sharp = max(sharp.held_out, key=examples.score)
    best_blurred = max(blurred.held_out, key=examples.score)
    is_short = 2 * sharp.front[sharp.chosen].nodes <= blurred.front[blurred.chosen].nodes
    margin = _noise(examples, best_sharp, best_blurred) * (1 if is_short else -1)
    return blurred if examples.score(best_blurred) - examples.score(best_sharp) > margin else sharp


def _smallest_within_noise(
    examples: Examples, front: list[Rule], held_out: list[Flags], tolerance: float
) -> int:
    scores = _expected_scores(examples, front, held_out)
    best = int(scores.argmax())
    for place, flagged in enumerate(held_out[:best]):
        if scores[best] - scores[place] <= tolerance * _noise(examples, flagged, held_out[best]):
            return place
    return best


def _expected_scores(examples: Examples, front: list[Rule], held_out: list[Flags]) -> Floats:
    """The mean of two estimates: the held-out score, and the training score less its optimism.

    The first is of other rules of the same size, and is rough where positives are few. The second
    is of the rule itself, with optimism fitted as a line in size.
    """
    scores = np.array([examples.score(flagged) for flagged in held_out])
    serious = np.flatnonzero(scores >= _SERIOUS * scores.max())
    if len(serious) > 2:
        nodes = np.array([front[place].nodes for place in serious], np.float64)
        fitted = np.array(
            [examples.score(front[place].holds(examples.values)) for place in serious]
        )
        optimism, extra = fitted - scores[serious], nodes - nodes.mean()
        slope = max((extra * optimism).sum() / np.square(extra).sum(), 0)
        scores[serious] = (scores[serious] + fitted - optimism.mean() - slope * extra) / 2
    return scores


def _noise(examples: Examples, one: Flags, other: Flags) -> float:
    """The standard error of the difference in score: rows that both get wrong add none."""
    return norm(examples.influence(one) - examples.influence(other))
