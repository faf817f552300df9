"""The labelled rows that a rule is learned from, and what it is asked to achieve on them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.rules.rule import Flags, Floats


class Merit(NamedTuple):
    """A score that is a ratio of two linear functions of the hits and the false alarms."""

    per_hit: float
    per_alarm: float
    offset: float
    per_flagged: float
    scale: float

    def of(self, hits: Any, alarms: Any) -> Any:
        gain = self.per_hit * hits - self.per_alarm * alarms + self.offset
        return gain / (self.per_flagged * (hits + alarms) + self.scale)

    def given(self, hits: float, alarms: float) -> "Merit":
        """The same score, of what is flagged on top of these."""
        return self._replace(
            offset=self.offset + self.per_hit * hits - self.per_alarm * alarms,
            scale=self.scale + self.per_flagged * (hits + alarms),
        )


@dataclass(frozen=True)
class Examples:
    """In a random order, so that the first rows of a class are a fair sample of it."""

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
        """[positive or negative, row]."""
        return np.array([self.is_positive, ~self.is_positive]) * self.weight

    @cached_property
    def merit(self) -> Merit:
        """F1, or the share that is saved of the cost of flagging nothing. At best 1."""
        positives = float(self.class_weights[0].sum()) or 1.0
        if self.alarm_price is None:
            return Merit(2.0, 0.0, 0.0, 1.0, positives)
        return Merit(1.0, self.alarm_price, 0.0, 0.0, positives)

    def tally(self, flagged: Flags) -> list[float]:
        """The weights of the hits and of the false alarms."""
        return np.einsum("cr,r->c", self.class_weights, flagged).tolist()

    def score(self, flagged: Flags) -> float:
        return self.merit.of(*self.tally(flagged))

    def influence(self, flagged: Flags) -> Floats:
        """How far each group moves the score. Their `norm` is its standard error."""
        merit, (hits, alarms) = self.merit, self.tally(flagged)
        gains = flagged * np.where(self.is_positive, merit.per_hit, -merit.per_alarm)
        shares = merit.per_flagged * flagged + self.is_positive
        moves = self.weight * (gains - merit.of(hits, alarms) * shares)
        return np.bincount(self.groups, moves) / merit.given(hits, alarms).scale

    def take(self, rows: NDArray[Any]) -> "Examples":
        own = self.values[rows], self.is_category, self.is_positive[rows], self.weight[rows]
        return Examples(*own, self.groups[rows], self.alarm_price)

    def sample(self, among: Flags, most: int) -> "Examples":
        """Positives first. Each class gets half the room, and stands for all its rows."""
        classes = (
            np.flatnonzero(among & self.is_positive),
            np.flatnonzero(among & ~self.is_positive),
        )
        rows, weight = thinned(*classes, self.weight, most)
        taken = self.take(rows)
        groups = np.unique(taken.groups, return_inverse=True)[1]
        return replace(taken, values=np.asfortranarray(taken.values), weight=weight, groups=groups)


def norm(influence: Floats) -> float:
    return float(np.sqrt(np.square(influence).sum()))


def thinned(
    positives: NDArray[np.intp], negatives: NDArray[np.intp], weight: Floats, most: int
) -> tuple[NDArray[np.intp], Floats]:
    """At most `most` of these rows, and their weights. A class may take what the other leaves."""
    rows, weights = [], []
    for own, other in (positives, negatives), (negatives, positives):
        rows.append(own[: max(most // 2, most - len(other))])
        weights.append(weight[rows[-1]] * (len(own) / max(len(rows[-1]), 1)))
    return np.concatenate(rows), np.concatenate(weights)
