"""Find single conditions for some of the rows, and say how far each row meets a condition."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Floats
from wearhouse.rules import kernels
from wearhouse.rules.examples import SEPARATION, Examples, Merit
from wearhouse.rules.rule import Among, Bound, Condition, Missing
from wearhouse.rules.screening import Rows, Screen
from wearhouse.rules.terms import DIVIDE, has_factor, nudged, operands
from wearhouse.symbolic.formula import Formula

Found = list[tuple[float, Condition]]
"""Conditions with their scores."""
_LEAST_SHARE = 0.05
_NUDGES = ((1.4, 0.7), (1.2, 0.8), (1.11, 0.9), (1.05, 0.93), (1.02, 0.96), (1.01, 0.98))
"""Each step's ratio, and the share of the best term's gain that a term needs to take it."""
_MOST_ERRORS = 3
"""A term with this many times the errors of the best is not worth fitting."""
_MOST_ZEROS = 0.02
_KEPT_CELLS = 8_000_000


class Finder:
    """Searches a set of examples for the best single conditions.

    With a `blur`, a bound fades in over that share of its term's spread among the positives.
    """

    def __init__(self, examples: Examples, blur: float) -> None:
        self._examples, self._blur = examples, blur
        self._positives = int(examples.is_positive.sum())
        self._measured: dict[Formula, tuple[Floats, float]] = {}
        self._zero_shares: dict[Formula, float] = {}
        self._shortlists: dict[tuple[bytes, bool, bool], list[Formula]] = {}
        values = examples.values
        numbers = np.flatnonzero(~examples.is_category).tolist()
        self._screen = Screen(values, numbers, lambda term: self._measure(term)[0])
        self._categories = {
            column: np.nan_to_num(values[:, column] + 1).astype(np.intp)
            for column in np.flatnonzero(examples.is_category).tolist()
        }
        self._gaps = {
            column: np.isnan(values[:, column]).astype(np.intp)
            for column in np.flatnonzero(np.isnan(values).any(axis=0)).tolist()
        }

    def shares(self, condition: Condition) -> Floats:
        """Return how far each row meets a condition, from 0 to 1."""
        if not isinstance(condition, Bound):
            return condition.holds(self._examples.values).astype(np.float64)
        values, blur = self._measure(condition.term)
        if not blur:
            return condition.admits(values).astype(np.float64)
        slope = (0.5 if condition.is_above else -0.5) / blur
        return np.minimum(np.fmax(0.5 + slope * (values - condition.threshold), 0), 1)

    def find(self, among: Floats, merit: Merit, known: Sequence[Formula], is_deep: bool) -> Found:
        """Find conditions of several sizes for the rows `among`, also from `known` terms."""
        if not (rows := self._rows(among, merit)):
            return []
        key = np.packbits(among > 0.5).tobytes(), merit == SEPARATION, is_deep
        if key not in self._shortlists:
            self._shortlists[key] = self._screen.shortlist(rows, known, is_deep)
        terms = list(dict.fromkeys([*known, *self._shortlists[key]]))
        bounds = self._bounds(rows, terms)
        return [*bounds, *self._tuned(rows, bounds), *self._sets(rows)]

    def refit(self, among: Floats, merit: Merit, term: Formula) -> Found:
        """Find the best bound on one term for the rows `among`."""
        rows = self._rows(among, merit)
        return [*self._bounds(rows, [term])] if rows else []

    def _measure(self, term: Formula) -> tuple[Floats, float]:
        if measured := self._measured.get(term):
            return measured
        if len(self._measured) * len(self._examples) > _KEPT_CELLS:
            self._measured.clear()
        values, blur = term.evaluate(self._examples.values), 0.0
        if self._blur:
            own = np.sort(values[: self._positives])
            if len(own := own[np.isfinite(own)]):
                blur = self._blur * float(own[len(own) * 3 // 4] - own[len(own) // 4])
                # A spread that is only rounding error would be lost in the sums of `best_cuts`.
                blur *= blur > 1e-9 * abs(own[len(own) // 2])
        self._measured[term] = values, blur
        return values, blur

    def _rows(self, among: Floats, merit: Merit) -> Rows | None:
        places = np.flatnonzero(among > _LEAST_SHARE)
        positives = int(places.searchsorted(self._positives))
        if not 0 < positives < len(places):
            return None
        return Rows(places, self._examples.weight[places] * among[places], positives, merit)

    def _bounds(self, rows: Rows, terms: Sequence[Formula]) -> list[tuple[float, Bound]]:
        measured = list(map(self._measure, terms))
        values, cuts = np.empty((len(terms), len(rows.places))), np.zeros((len(terms), 3))
        for (own, _), out in zip(measured, values, strict=True):
            own.take(rows.places, out=out, mode="clip")
        blurs, merit = np.array([blur for _, blur in measured]), np.array(rows.merit)
        kernels.best_cuts(values, values.argsort(), blurs, rows.weight, rows.positives, merit, cuts)
        return [
            (score, Bound(term, bool(is_above), threshold))
            for term, (score, is_above, threshold) in zip(terms, cuts.tolist(), strict=True)
            if score > -np.inf and not (is_above and self._divides_by_zero(term))
        ]

    def _divides_by_zero(self, term: Formula) -> bool:
        """Whether the divisor is often 0. Such rows meet no bound, which would surprise."""
        if term.terms[0] is not DIVIDE:
            return False
        if term not in self._zero_shares:
            self._zero_shares[term] = np.mean(self._measure(operands(term)[1])[0] == 0)
        return self._zero_shares[term] > _MOST_ZEROS

    def _tuned(self, rows: Rows, bounds: list[tuple[float, Bound]]) -> Found:
        """The best term that has factors, with those fitted by ever smaller steps."""
        best = max((own for own in bounds if has_factor(own[1].term)), key=_score_of, default=None)
        if not best or rows.merit == SEPARATION:
            return []
        totals = rows.weight[: rows.positives].sum(), rows.weight[rows.positives :].sum()
        least = max(rows.merit.of(0, 0), rows.merit.of(*totals))
        leading = max(score for score, _ in bounds)
        perfect = rows.merit.of(totals[0], 0)
        if perfect - best[0] >= _MOST_ERRORS * (perfect - leading):
            return []
        for ratio, share in _NUDGES:
            if best[0] - least <= share * (leading - least):
                break
            best = max([best, *self._bounds(rows, nudged(best[1].term, ratio))], key=_score_of)
        return [best]

    def _sets(self, rows: Rows) -> Iterator[tuple[float, Condition]]:
        """Sets of categories, taken in the order of their share of positives, and gaps."""
        for column, codes in self._categories.items():
            hits, alarms = _tallies(codes, rows)
            totals = sum(hits), sum(alarms)
            seen = [code for code in range(1, len(hits)) if hits[code] or alarms[code]]
            seen.sort(key=lambda code: alarms[code] / (hits[code] + alarms[code]))
            for count in range(1, len(seen)):
                found, wrong = (sum(own[code] for code in seen[:count]) for own in (hits, alarms))
                is_negated = 2 * count > len(seen)
                named = sorted(code - 1 for code in (seen[count:] if is_negated else seen[:count]))
                yield (
                    kernels.score(rows.merit, found, wrong, *totals),
                    Among(column, tuple(named), is_negated),
                )
        for column, gaps in self._gaps.items():
            hits, alarms = _tallies(gaps, rows)
            for is_gap, tally in enumerate(zip(hits, alarms, strict=True)):
                score = kernels.score(rows.merit, *tally, sum(hits), sum(alarms))
                yield score, Missing(column, is_negated=not is_gap)


def _tallies(codes: NDArray[np.intp], rows: Rows) -> tuple[list[float], list[float]]:
    """The weight of the positives, and of the negatives, that have each code."""
    own, split = codes[rows.places], rows.positives
    count = own.max() + 1
    hits = np.bincount(own[:split], rows.weight[:split], count)
    return hits.tolist(), np.bincount(own[split:], rows.weight[split:], count).tolist()


def _score_of(found: tuple[float, Condition]) -> float:
    return found[0]
