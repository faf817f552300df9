"""Find the best single condition for some of the rows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wearhouse.rules import kernels
from wearhouse.rules.examples import Examples, Merit, thinned
from wearhouse.rules.rule import Among, Bound, Condition, Flags, Floats, Missing
from wearhouse.rules.terms import ALONE, PRODUCT, RATIO, SUM, column_term, combine
from wearhouse.symbolic.formula import Formula

SEPARATION = Merit(0.0, 0.0, 0.0, 0.0, 0.0)
"""Asks for the cut that best separates the classes, and not for the best score."""
Found = list[tuple[float, Condition]]

_SCREENED_ROWS = 1500
_PAIRED_COLUMNS = 16
_SHORTLIST = 3
_LARGEST_TERM = 7
_SLOPES = np.array([0.25, 0.5, 1, 2, 4, -0.25, -0.5, -1, -2, -4])


@dataclass(frozen=True)
class _Rows:
    places: NDArray[np.intp]
    weight: Floats
    positives: int
    merit: Floats


class Finder:
    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._term_values: dict[Formula, Floats] = {}
        values = examples.values
        self._numbers = np.flatnonzero(~examples.is_category)
        self._columns = [column_term(int(index)) for index in self._numbers]
        with np.errstate(over="ignore"):
            self._singles = np.ascontiguousarray(values[:, self._numbers].T, np.float32)
        self._categories = {
            int(index): np.nan_to_num(values[:, index] + 1).astype(np.intp)
            for index in np.flatnonzero(examples.is_category)
        }
        self._gaps = {
            int(index): np.isnan(values[:, index]).astype(np.intp)
            for index in np.flatnonzero(np.isnan(values).any(axis=0))
        }

    def values_of(self, term: Formula) -> Floats:
        if (values := self._term_values.get(term)) is None:
            values = self._term_values[term] = term.evaluate(self._examples.values)
        return values

    def find(self, among: Flags, merit: Merit, known: Sequence[Formula]) -> Found:
        """Conditions of several sizes, with their scores. `known` terms are tried, and grown."""
        if not (rows := self._rows(among, merit, len(among))):
            return []
        sample = self._rows(among, merit, _SCREENED_ROWS) or rows
        terms = list(dict.fromkeys([*known, *self._promising(sample, known)]))
        return [*self._bounds(rows, terms), *self._sets(rows, merit)]

    def refit(self, among: Flags, merit: Merit, terms: Sequence[Formula]) -> Found:
        rows = self._rows(among, merit, len(among))
        return self._bounds(rows, terms) if rows else []

    def _rows(self, among: Flags, merit: Merit, most: int) -> _Rows | None:
        places = np.flatnonzero(among)
        positives = int(np.count_nonzero(self._examples.is_positive[places]))
        if not 0 < positives < len(places):
            return None
        if len(places) <= most:
            return _Rows(places, self._examples.weight[places], positives, np.array(merit))
        places, weight = thinned(*np.split(places, [positives]), self._examples.weight, most)
        positives = int(np.count_nonzero(self._examples.is_positive[places]))
        return _Rows(places, weight, positives, np.array(merit))

    def _promising(self, rows: _Rows, known: Sequence[Formula]) -> list[Formula]:
        """Columns, then pairs of the best columns, then the best of those grown by a column."""
        if not self._columns:
            return []
        parts = self._singles.take(rows.places, axis=1)
        ranked = _ranked(parts, *_alone(len(parts)), rows)[:_PAIRED_COLUMNS]
        columns, parts = [self._columns[n] for n in ranked], parts[ranked]
        pairs = _best(columns, parts, *_pairs(len(columns)), rows)
        seeds = [term for term in dict.fromkeys([*pairs, *known]) if 1 < term.nodes < _LARGEST_TERM]
        with np.errstate(over="ignore"):
            grown = [self.values_of(term)[rows.places].astype(np.float32) for term in seeds]
        terms, parts = columns + seeds, np.vstack([parts, *grown])
        triples = _best(terms, parts, *_growths(len(columns), len(terms)), rows)
        return columns[:_SHORTLIST] + pairs + triples

    def _bounds(self, rows: _Rows, terms: Sequence[Formula]) -> Found:
        if not terms:
            return []
        values = np.array([self.values_of(term)[rows.places] for term in terms])
        cuts = np.zeros((len(terms), 3))
        kernels.best_cuts(values, values.argsort(), rows.weight, rows.positives, rows.merit, cuts)
        return [
            (score, Bound(term, bool(is_above), threshold))
            for term, (score, is_above, threshold) in zip(terms, cuts.tolist(), strict=True)
            if score > -np.inf and abs(threshold) < np.inf
        ]

    def _sets(self, rows: _Rows, merit: Merit) -> Iterator[tuple[float, Condition]]:
        """Sets of categories, taken in the order of their share of positives, and gaps."""
        for column, codes in self._categories.items():
            hits, alarms = _tallies(codes, rows)
            seen = 1 + np.flatnonzero((hits + alarms)[1:])
            order = seen[np.argsort(alarms[seen] / (hits + alarms)[seen], kind="stable")]
            inside = hits[order].cumsum()[:-1], alarms[order].cumsum()[:-1]
            listed = (order - 1).tolist()
            for count, score in enumerate(_scores(merit, *inside, hits.sum(), alarms.sum()), 1):
                is_negated = 2 * count > len(listed)
                named = listed[count:] if is_negated else listed[:count]
                yield score, Among(column, tuple(sorted(named)), is_negated)
        for column, gaps in self._gaps.items():
            hits, alarms = _tallies(gaps, rows)
            if len(hits) > 1:
                present, absent = _scores(merit, hits, alarms, hits.sum(), alarms.sum())
                yield max(present, absent), Missing(column, present > absent)


def _tallies(codes: NDArray[np.intp], rows: _Rows) -> tuple[Floats, Floats]:
    own, split = codes[rows.places], rows.positives
    count = own.max() + 1
    hits = np.bincount(own[:split], rows.weight[:split], count)
    return hits, np.bincount(own[split:], rows.weight[split:], count)


def _scores(merit: Merit, hits: Floats, alarms: Floats, *totals: float) -> list[float]:
    return [
        kernels.score(merit, *pair, *totals)
        for pair in zip(hits.tolist(), alarms.tolist(), strict=True)
    ]


def _ranked(parts: NDArray[Any], recipes: NDArray[Any], factors: NDArray[Any], rows: _Rows) -> Any:
    count, scores = len(rows.places), np.empty(len(recipes))
    scratch = (
        np.empty(count, np.float32),
        np.empty(count, np.uint32),
        np.empty((2, kernels.BINS + 1)),
    )
    kernels.screen_terms(
        parts, recipes, factors, rows.weight, rows.positives, rows.merit, *scratch, scores
    )
    return np.argsort(-scores, kind="stable")


def _best(
    terms: list[Formula],
    parts: NDArray[Any],
    recipes: NDArray[Any],
    factors: NDArray[Any],
    rows: _Rows,
) -> list[Formula]:
    best = _ranked(parts, recipes, factors, rows)[:_SHORTLIST]
    return [
        combine(operation, terms[left], terms[right], factor)
        for (operation, left, right), factor in zip(
            recipes[best].tolist(), factors[best].tolist(), strict=True
        )
    ]


def _recipes(rows: list[tuple[int, int, int, float]]) -> tuple[NDArray[Any], NDArray[Any]]:
    table = np.array(rows).reshape(-1, 4)
    return table[:, :3].astype(np.int64), table[:, 3].astype(np.float32)


def _ways(left: int, right: int) -> list[tuple[int, int, int, float]]:
    return [
        (SUM, left, right, -1),
        (PRODUCT, left, right, 1),
        (RATIO, left, right, 1),
        (SUM, left, right, 1),
        (RATIO, right, left, 1),
    ]


@cache
def _alone(count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    return _recipes([(ALONE, n, n, 1) for n in range(count)])


@cache
def _pairs(count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    return _recipes([way for b in range(count) for a in range(b) for way in _ways(a, b)])


@cache
def _growths(columns: int, count: int) -> tuple[NDArray[Any], NDArray[Any]]:
    return _recipes(
        [way for a in range(columns, count) for b in range(columns) for way in _ways(a, b)]
    )
