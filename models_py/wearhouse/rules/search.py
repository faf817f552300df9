"""Grow a rule a few conditions at a time, refit it, and prune it back, keeping the best of each size."""

from collections.abc import Iterator

import numpy as np

from wearhouse.rules.examples import Examples
from wearhouse.rules.finder import SEPARATION, Finder, Found
from wearhouse.rules.rule import (
    Bound,
    Condition,
    Flags,
    Join,
    Path,
    Rule,
    conditions,
    join,
    replaced,
    walk,
)
from wearhouse.rules.tidying import tidied
from wearhouse.settings.snapshots import RuleSettings
from wearhouse.symbolic.formula import Formula

PRICE = 0.1
STOP = 0.5
REL = 0.03
OVER = 8
DEPTH = 3
TRY = 1


class Search:
    def __init__(self, examples: Examples, max_nodes: int) -> None:
        self.examples, self._max_nodes = examples, max_nodes
        self.finder = Finder(examples)
        self._flags: dict[Rule, Flags] = {}
        self._scores: dict[Rule, float] = {}
        self._found: dict[tuple[bytes, bool], Found] = {}
        self._everywhere = np.ones(len(examples), np.bool_)
        self._price = 0.0

    def front(self) -> list[Rule]:
        rule = self._first()
        while rule and rule.nodes < self._max_nodes:
            if not (grown := self._grown(rule)):
                break
            rule = grown
        while isinstance(rule, Join):
            rule = self._refitted(
                max(self._prunings(rule), key=lambda r: self._rate(rule, r)), False
            )
        front: list[Rule] = []
        for rule in sorted(self._scores, key=lambda r: (r.nodes, -self._scores[r])):
            if rule.nodes <= self._max_nodes and (
                not front or self._worth(rule, STOP) > self._worth(front[-1], STOP)
            ):
                front.append(rule)
        return [tidied(rule, self.score, self._price) for rule in front]

    def flags(self, rule: Rule) -> Flags:
        if isinstance(rule, Join):
            return rule.merge([self.flags(part) for part in rule.parts])
        if (flags := self._flags.get(rule)) is None:
            if isinstance(rule, Bound):
                flags = rule.admits(self.finder.values_of(rule.term))
            else:
                flags = rule.holds(self.examples.values)
            self._flags[rule] = flags
        return flags

    def score(self, rule: Rule) -> float:
        if (score := self._scores.get(rule)) is None:
            score = self._scores[rule] = self.examples.score(self.flags(rule))
        return score

    def _worth(self, rule: Rule, share: float = 1.0) -> float:
        return self.score(rule) - share * self._price * rule.nodes

    def _rate(self, old: Rule, new: Rule) -> float:
        return (self.score(new) - self.score(old)) / max(abs(new.nodes - old.nodes), 1)

    def _set_price(self, flags: Flags) -> None:
        one_row = self.examples.weight[0] / self.examples.merit.scale
        noise = np.sqrt(np.square(self.examples.influence(flags)).sum())
        self._price = max(PRICE * noise, 0.1 * one_row)

    def _first(self) -> Rule | None:
        nowhere = ~self._everywhere
        direct = self._best(self._everywhere, nowhere, [])
        if direct is None:
            return None
        self._set_price(self.flags(direct))
        starts = [*self._additions(self._everywhere, nowhere, False, [], True)]
        return max((self._refitted(rule, True) for rule in starts), key=self._worth)

    def _grown(self, rule: Rule) -> Rule | None:
        self._set_price(self.flags(rule))
        options = sorted(self._extensions(rule), key=lambda new: -self._rate(rule, new))
        options = [new for new in options if new.nodes <= self._max_nodes + OVER]
        best = max(
            (self._refitted(new, True) for new in options[:TRY]), key=self._worth, default=rule
        )
        if self._worth(best, STOP) <= self._worth(rule, STOP) + 1e-12:
            return None
        return best

    def _extensions(self, rule: Rule) -> Iterator[Rule]:
        known = _terms(rule)
        for path, part in walk(rule):
            open_rows, flagged = self._context(rule, path)
            own = self.flags(part)
            parent = None
            if path:
                parent = next(p for q, p in walk(rule) if q == path[:-1])
            for is_and in (True, False):
                if isinstance(parent, Join) and parent.is_and == is_and:
                    continue
                if len(path) >= DEPTH:
                    continue
                among = open_rows & (own if is_and else ~own)
                sure = flagged if is_and else flagged | open_rows & own
                for new in self._additions(among, sure, is_and, known, len(path) < 1):
                    yield replaced(rule, path, join(is_and, part, new))

    def _additions(
        self, among: Flags, sure: Flags, is_and: bool, known: list[Formula], look_ahead: bool
    ) -> Iterator[Rule]:
        if direct := self._best(among, sure, known):
            yield direct
        if not look_ahead:
            return
        start: Rule | None = None
        for _ in range(2):
            if not (step := self._best(among, None, known)):
                return
            start = join(not is_and, start, step) if start else step
            own = self.flags(step)
            among, sure = (among & ~own, sure | among & own) if is_and else (among & own, sure)
            if last := self._best(among, sure, [*known, *_terms(start)]):
                yield join(not is_and, start, last)

    def _refitted(self, rule: Rule, is_thorough: bool) -> Rule:
        for _ in range(3):
            before = rule
            place = 0
            while place < len(leaves := conditions(rule)):
                path, old = leaves[-1 - place]
                place += 1
                among, sure = self._context(rule, path)
                options = [rule]
                if path:
                    options.append(replaced(rule, path, None))
                if is_thorough and (new := self._best(among, sure, _terms(rule))):
                    options.append(replaced(rule, path, new))
                elif isinstance(old, Bound):
                    merit = self.examples.merit.given(*self.examples.tally(sure))
                    options += [
                        replaced(rule, path, c)
                        for _, c in self.finder.refit(among, merit, [old.term])
                    ]
                rule = max(
                    options,
                    key=lambda r: round(
                        self._worth(r, 1.0 if len(conditions(r)) == len(leaves) else 1.0), 12
                    ),
                )
            if rule == before:
                break
        return rule

    def _prunings(self, rule: Rule) -> Iterator[Rule]:
        return (replaced(rule, path, None) for path, _ in walk(rule) if path)

    def _context(self, rule: Rule, path: Path) -> tuple[Flags, Flags]:
        """The rows that the part at `path` decides, and those flagged whatever it says."""
        open_rows, flagged = self._everywhere, ~self._everywhere
        for place in path:
            assert isinstance(rule, Join)
            others = rule.merge([self.flags(p) for n, p in enumerate(rule.parts) if n != place])
            if rule.is_and:
                open_rows = open_rows & others
            else:
                open_rows, flagged = open_rows & ~others, flagged | open_rows & others
            rule = rule.parts[place]
        return open_rows, flagged

    def _best(self, among: Flags, sure: Flags | None, known: list[Formula]) -> Condition | None:
        merit = (
            SEPARATION if sure is None else self.examples.merit.given(*self.examples.tally(sure))
        )
        key = np.packbits(among).tobytes(), merit
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self.finder.find(among, merit, known)
        if not found:
            return None
        price = self._price if sure is not None else REL * max(score for score, _ in found)
        return max(found, key=lambda pair: pair[0] - (price + 1e-12) * pair[1].nodes)[1]


def _terms(rule: Rule) -> list[Formula]:
    return list(dict.fromkeys(c.term for _, c in conditions(rule) if isinstance(c, Bound)))


def find_front(examples: Examples, among: Flags, limits: RuleSettings) -> list[Rule]:
    return Search(examples.sample(among, limits.max_rows), limits.max_nodes).front()
