"""Enumerate small terms, and shortlist those that look as if they cut some rows well."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Floats
from wearhouse.rules import kernels
from wearhouse.rules.examples import Merit, thinned
from wearhouse.rules.terms import ALONE, PRODUCT, RATIO, SUM, column_term, combine
from wearhouse.symbolic.formula import Formula

Singles = NDArray[np.float32]
_Pairs = tuple[tuple[int, int], ...]
_ROWS = 1500
_SHORTLIST = 3
_PAIRED_COLUMNS = 16
_PAIRED_COLUMNS_AT_FIRST = 64
_SCALED_COLUMNS = 4
_LARGEST_SEED = 5
_SLOPES = (0.25, 0.5, 1.0, 2.0, -0.25, -0.5, -1.0, -2.0)


@dataclass(frozen=True)
class Rows:
    """The rows that a condition would decide, positives first, and how it is to be scored."""

    places: NDArray[np.intp]
    weight: Floats
    positives: int
    merit: Merit

    def thinned(self, most: int) -> "Rows":
        """Return a reweighted sample of at most `most` rows, shared between the classes."""
        if len(self.places) <= most:
            return self
        kept, stands_for = thinned(np.split(np.arange(len(self.places)), [self.positives]), most)
        positives = int(kept.searchsorted(self.positives))
        return Rows(self.places[kept], self.weight[kept] * stands_for, positives, self.merit)


class _Pairings(NamedTuple):
    steps: NDArray[np.int64]
    """A row for each pairing: its operation, its left part and its right part."""
    factors: Singles

    @classmethod
    def of(cls, pairings: Iterable[tuple[int, int, int, float]]) -> Self:
        table = np.array(list(pairings)).reshape(-1, 4)
        return cls(table[:, :3].astype(np.int64), table[:, 3].astype(np.float32))


@dataclass(frozen=True)
class _Parts:
    """Terms to combine, with their values [term, row] on some rows."""

    terms: list[Formula]
    values: Singles
    rows: Rows

    def ranked(self, pairings: _Pairings) -> NDArray[np.intp]:
        rows, scores = self.rows, np.empty(len(pairings.steps))
        cells, bins = (np.empty(len(rows.places), kind) for kind in (np.float32, np.uint32))
        scratch = cells, bins, np.empty((2, kernels.BINS + 1))
        merit = np.array(rows.merit)
        kernels.screen_terms(
            self.values, *pairings, rows.weight, rows.positives, merit, *scratch, scores
        )
        return np.argsort(-scores, kind="stable")

    def best(self, pairings: _Pairings, count: int = _SHORTLIST) -> list[Formula]:
        best = self.ranked(pairings)[:count]
        chosen = zip(pairings.steps[best].tolist(), pairings.factors[best].tolist(), strict=True)
        return [
            combine(operation, self.terms[left], self.terms[right], float(f"{factor:.2g}"))
            for (operation, left, right), factor in chosen
        ]


class Screen:
    """Ranks many small terms over the numeric columns, roughly and in single precision."""

    def __init__(
        self, values: Floats, columns: list[int], values_of: Callable[[Formula], Floats]
    ) -> None:
        self._columns, self._values_of = list(map(column_term, columns)), values_of
        self._values = np.ascontiguousarray(values[:, columns].T, np.float32)

    def shortlist(self, rows: Rows, known: Sequence[Formula], is_deep: bool) -> list[Formula]:
        """Return the best columns and pairs; if `is_deep`, also those and `known` grown."""
        rows = rows.thinned(_ROWS)
        every = _Parts(self._columns, self._values.take(rows.places, axis=1), rows)
        # A pair can matter where neither of its columns does alone, so the first look is wide.
        paired = _PAIRED_COLUMNS if known else _PAIRED_COLUMNS_AT_FIRST
        best = every.ranked(_alone(len(self._columns)))[:paired]
        columns = _Parts([self._columns[n] for n in best], every.values[best], rows)
        pairs = columns.best(_pairs(len(best)))
        if not is_deep:
            return [*columns.terms[:_SHORTLIST], *pairs]
        leading = range(min(_SCALED_COLUMNS, len(best)))
        pairs += columns.best(_scaled_sums(columns, tuple(combinations(leading, 2))), 1)
        seeds = [
            term for term in dict.fromkeys([*pairs, *known]) if 1 < term.nodes <= _LARGEST_SEED
        ]
        seeds += [combine(PRODUCT, column, column) for column in columns.terms[:2]]
        grown = [self._values_of(term)[rows.places] for term in seeds]
        values = np.vstack([columns.values, *grown], dtype=np.float32)
        parts = _Parts(columns.terms + seeds, values, rows)
        places = range(len(best), len(parts.terms))
        triples = parts.best(_growths(places, range(len(best))))
        scaled = parts.best(_scaled_sums(parts, _seed_pairs(places, leading)), 1)
        return [*columns.terms[:_SHORTLIST], *pairs, *triples, *scaled]


def _ways(left: int, right: int) -> list[tuple[int, int, int, float]]:
    """The pairings of two parts, the plainest first, since that wins a tie."""
    return [
        (SUM, left, right, -1),
        (PRODUCT, left, right, 1),
        (RATIO, left, right, 1),
        (SUM, left, right, 1),
        (RATIO, right, left, 1),
    ]


@cache
def _alone(count: int) -> _Pairings:
    return _Pairings.of((ALONE, n, n, 1) for n in range(count))


@cache
def _pairs(count: int) -> _Pairings:
    return _Pairings.of(way for pair in combinations(range(count), 2) for way in _ways(*pair))


@cache
def _seed_pairs(seeds: range, columns: range) -> _Pairs:
    """Each seed with each column, and with each other seed."""
    return (*product(seeds, columns), *combinations(seeds, 2))


@cache
def _growths(seeds: range, columns: range) -> _Pairings:
    return _Pairings.of(way for pair in _seed_pairs(seeds, columns) for way in _ways(*pair))


def _scaled_sums(parts: _Parts, pairs: _Pairs) -> _Pairings:
    """Weighted sums of pairs, with factors from their spreads so that units do not matter."""
    steps, slopes = _slopes(pairs)
    # NaN sorts last, and so spoils the spread only of a term that is often missing.
    some = np.sort(parts.values[:, -64:])
    spreads = some[:, some.shape[1] * 2 // 3] - some[:, some.shape[1] // 6]
    factors = slopes * spreads[steps[:, 1]] / spreads[steps[:, 2]]
    is_usable = np.isfinite(factors) & (factors != 0)
    return _Pairings(steps[is_usable], factors[is_usable])


@cache
def _slopes(pairs: _Pairs) -> _Pairings:
    return _Pairings.of((SUM, *pair, slope) for pair in pairs for slope in _SLOPES)
