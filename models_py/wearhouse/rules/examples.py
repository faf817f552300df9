"""The labelled rows that a rule is learned from, and what it is asked to achieve on them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Flags, Floats


class Merit(NamedTuple):
    """A score that is a ratio of two linear functions of the hits and the false alarms."""

    per_hit: float
    per_alarm: float
    offset: float
    per_flagged: float
    scale: float

    def of(self, hits: Any, alarms: Any) -> Any:
        """Return the score for these weights of hits and false alarms."""
        gain = self.per_hit * hits - self.per_alarm * alarms + self.offset
        return gain / (self.per_flagged * (hits + alarms) + self.scale)

    def given(self, hits: float, alarms: float) -> "Merit":
        """Return the score of what is flagged on top of these hits and false alarms."""
        return self._replace(
            offset=self.offset + self.per_hit * hits - self.per_alarm * alarms,
            scale=self.scale + self.per_flagged * (hits + alarms),
        )


SEPARATION = Merit(0.0, 0.0, 0.0, 0.0, 0.0)
"""Asks how well a cut parts the classes, which shows a condition's use before its partners do."""


@dataclass(frozen=True)
class Examples:
    """Weighted, labelled rows in random order, so a class's first rows are a fair sample."""

    values: NDArray[Any]
    """[row, column]. A category is its number, from 0, and a missing value is NaN."""
    is_category: Flags
    is_positive: Flags
    weight: Floats
    groups: NDArray[np.intp]
    """Rows that are not independent, such as an asset's, share a number. From 0."""
    alarm_price: float | None = None
    """As a share of the price of a miss. Without it, the score is F1."""

    def __len__(self) -> int:
        return len(self.values)

    @cached_property
    def class_weights(self) -> Floats:
        """Each row's weight as a positive and as a negative: [class, row]."""
        return np.array([self.is_positive, ~self.is_positive]) * self.weight

    @cached_property
    def merit(self) -> Merit:
        """F1, or the share that is saved of the cost of flagging nothing. At best 1."""
        positives = float(self.class_weights[0].sum()) or 1.0
        if self.alarm_price is None:
            return Merit(2.0, 0.0, 0.0, 1.0, positives)
        return Merit(1.0, self.alarm_price, 0.0, 0.0, positives)

    def tally(self, flagged: Flags | Floats) -> list[float]:
        """Return the total weight of the hits and of the false alarms."""
        # Not a matrix product, whose rounding would depend on the number of threads.
        return np.einsum("cr,r->c", self.class_weights, flagged).tolist()

    def score(self, flagged: Flags | Floats) -> float:
        """Return the `merit` of flagging these rows, each wholly or in part."""
        return self.merit.of(*self.tally(flagged))

    def influence(self, flagged: Flags | Floats) -> Floats:
        """Return how far each group moves the score. Their `norm` is its standard error."""
        merit, (hits, alarms) = self.merit, self.tally(flagged)
        gains = flagged * np.where(self.is_positive, merit.per_hit, -merit.per_alarm)
        shares = merit.per_flagged * flagged + self.is_positive
        moves = self.weight * (gains - merit.of(hits, alarms) * shares)
        return np.bincount(self.groups, moves) / merit.given(hits, alarms).scale

    def take(self, rows: NDArray[Any]) -> "Examples":
        """Return these rows, given as positions or as a mask."""
        own = self.values[rows], self.is_category, self.is_positive[rows], self.weight[rows]
        return Examples(*own, self.groups[rows], self.alarm_price)

    def sample(self, among: Flags, most: int, suspects: Flags | None = None) -> "Examples":
        """Sample at most `most` of the rows `among`, reweighted, with the positives first.

        Negatives that are `suspects` are a stratum of their own.
        """
        negatives = among & ~self.is_positive
        strata = [among & self.is_positive, negatives]
        if suspects is not None:
            strata[1:] = negatives & suspects, negatives & ~suspects
        rows, stands_for = thinned(list(map(np.flatnonzero, strata)), most)
        order = np.lexsort((rows, ~self.is_positive[rows]))
        taken = self.take(rows[order])
        return replace(
            taken,
            values=np.asfortranarray(taken.values),
            weight=taken.weight * stands_for[order],
            groups=np.unique(taken.groups, return_inverse=True)[1],
        )


def thinned(strata: list[NDArray[np.intp]], most: int) -> tuple[NDArray[np.intp], Floats]:
    """Take the first rows of each stratum, evenly. Return them, and what each stands for."""
    each = most
    for left, size in zip(range(len(strata), 0, -1), sorted(map(len, strata)), strict=True):
        each = max(most // left, 1)
        if size > each:
            break
        most -= size
    stands_for = [np.full(min(len(own), each), max(len(own) / each, 1)) for own in strata]
    return np.concatenate([own[:each] for own in strata]), np.concatenate(stands_for)


def norm(influence: Floats) -> float:
    """Return the Euclidean length, which for influences is the score's standard error."""
    return float(np.sqrt(np.square(influence).sum()))
