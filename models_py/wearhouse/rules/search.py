"""Grow a rule, refit it and prune it back, keeping the best that is seen of each size.

A rule's worth is its score less a price for each node. The price follows the score's standard
error, so an exact law is followed to its last condition and noise is not.
"""

import math
import zlib
from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.rules.examples import SEPARATION, Examples, Merit, norm
from wearhouse.rules.finder import Finder, Found
from wearhouse.rules.rule import (
    Bound,
    Condition,
    Join,
    Path,
    Rule,
    alternatives,
    conditions,
    join,
    replaced,
    walk,
)
from wearhouse.rules.styles import Style
from wearhouse.rules.tidying import tidied
from wearhouse.settings.snapshots import RuleSettings
from wearhouse.symbolic.formula import Formula

_DEEPEST_BRACKET = 2
_OVERSHOOT = 8
"""Nodes past the limit to which a rule may grow before it is pruned."""
_LEAST_PRICE = 0.1
"""The least price of a node, as a share of what one row adds to the score."""
_SEPARATION_PRICE = 0.03
"""The price of a node, as a share of the best separation."""
_EXPLAINED = 0.97
"""The score from which a search makes no second attempt."""
_ROWS_AT_FULL_EFFORT = 2000
_REFITS = 3
_KEPT_CELLS = 8_000_000


@np.errstate(all="ignore")
def find_front(examples: Examples, among: Flags, limits: RuleSettings, style: Style) -> list[Rule]:
    """Search the rows `among` for rules, each larger and better than the one before."""
    front = _Search(examples.sample(among, limits.max_rows), limits.max_nodes, style).front()
    if front and among.sum() > limits.max_rows:
        # A sample holds few of the negatives near a boundary, so look again at those flagged.
        suspects = reduce(np.logical_or, (rule.holds(examples.values) for rule in front))
        sample = examples.sample(among, limits.max_rows, suspects)
        front = _Search(sample, limits.max_nodes, style).front()
    return front


class _Gap(NamedTuple):
    """A place for a condition: how far it would decide each row, and what is flagged anyway."""

    decided: Floats
    flagged: Floats

    def beside(self, shares: Floats, is_and: bool) -> "_Gap":
        """The place that is left when something with these shares is joined to this one."""
        met = self.decided * shares
        return _Gap(met, self.flagged) if is_and else _Gap(self.decided - met, self.flagged + met)


class _Search:
    def __init__(self, examples: Examples, max_nodes: int, style: Style) -> None:
        self._examples, self._max_nodes, self._style = examples, max_nodes, style
        self._finder = Finder(examples, style.blur)
        self._is_deep = False
        self._whole = _Gap(np.ones(len(examples)), np.zeros(len(examples)))
        self._kept_shares: dict[Rule, Floats] = {}
        self._scores: dict[Rule, float] = {}
        self._found: dict[tuple[int, Merit, bool], Found] = {}
        self._price = 0.0

    def front(self) -> list[Rule]:
        # Pairs go first: a larger term can straddle two laws, and then hide both.
        if not (first := self._beginning()):
            return []
        self._grow(first)
        if not self._allowed():
            return []
        if self._style.has_deep_terms:
            self._deepen(first)
        effort = min(_ROWS_AT_FULL_EFFORT / len(self._examples), 1)
        for attempt in range(math.ceil(effort * self._style.regrowths)):
            if isinstance(leader := self._leader(), Join) and self._score(leader) < _EXPLAINED:
                self._grow(self._ruined(leader, attempt))
        self._prune(self._leader(), 0)
        self._set_price(self._leader())
        front: list[Rule] = []
        for rule in sorted(self._allowed(), key=lambda rule: (rule.nodes, -self._score(rule))):
            if not front or self._gains(front[-1], rule):
                front.append(rule)
        return [tidied(rule, self._score, self._price) for rule in front]

    def _beginning(self) -> Rule | None:
        if not (best := self._best(self._whole, [])):
            return None
        self._set_price(best)
        found = self._find(self._whole.decided, self._merit(self._whole), [])
        single = max((condition for _, condition in found), key=self._worth)
        teams = self._teams(self._whole, [], is_and=True)
        return max(map(self._refitted, [single, *teams]), key=self._worth)

    def _deepen(self, first: Rule) -> None:
        """Try larger terms in the best rule, and begin anew with them if there is room to gain."""
        self._is_deep, leader = True, self._leader()
        if (deeper := self._refitted(leader)) != leader:
            self._grow(deeper)
        leader = self._leader()
        is_explained = self._score(leader) >= _EXPLAINED
        if is_explained and len(conditions(leader)) <= 2:
            return
        again = self._beginning() or first
        halves_errors = 2 * (1 - self._score(again)) <= 1 - self._score(first)
        if again != first and (halves_errors or not is_explained):
            self._grow(again)

    def _grow(self, rule: Rule) -> None:
        while rule.nodes < self._max_nodes and self._score(rule) < 1:
            self._set_price(rule)
            options = [
                new for new in self._extensions(rule) if new.nodes <= self._max_nodes + _OVERSHOOT
            ]
            grown = self._refitted(self._steepest(rule, options)) if options else rule
            if not self._gains(rule, grown):
                break
            rule = grown
        self._prune(rule, self._max_nodes)

    def _prune(self, rule: Rule, nodes: int) -> None:
        while isinstance(rule, Join) and rule.nodes > nodes:
            rule = self._refitted(self._steepest(rule, _prunings(rule)), keep_terms=True)

    def _ruined(self, rule: Rule, attempt: int) -> Rule:
        """Damage a rule to regrow it: keep its best alternatives, or drop two random parts."""
        if attempt == 0:
            return self._refitted(self._best_alternatives(rule))
        random = np.random.default_rng(attempt)
        for _ in range(2):
            if options := _prunings(rule):
                rule = options[random.integers(len(options))]
        return rule

    def _best_alternatives(self, rule: Rule) -> Rule:
        ways = [join(True, *way) for way in alternatives(rule)]
        kept = max(ways, key=self._worth)
        while True:
            more = max((join(False, kept, way) for way in ways), key=self._worth)
            if more.nodes >= self._max_nodes or self._worth(more) <= self._worth(kept):
                return kept
            kept = more

    def _extensions(self, rule: Rule) -> Iterator[Rule]:
        """The best condition to join to each part, and the best few to join to the whole."""
        known, parts = _terms(rule), dict(walk(rule))
        for path, part in parts.items():
            if len(path) > _DEEPEST_BRACKET:
                continue
            gap, parent = self._gap(rule, path), parts[path[:-1]]
            # Joining to a part as its parent does is joining to the parent.
            ways = [not parent.is_and] if path and isinstance(parent, Join) else [True, False]
            for is_and in ways:
                beside = gap.beside(self._shares(part), is_and)
                additions: list[Rule | None] = [self._best(beside, known)]
                additions += [] if path else self._teams(beside, known, not is_and)
                yield from (
                    replaced(rule, path, join(is_and, part, new)) for new in additions if new
                )

    def _teams(self, gap: _Gap, known: list[Formula], is_and: bool) -> Iterator[Rule]:
        """Yield groups of two conditions, then three, that pay only together."""
        team: list[Condition] = []
        for _ in range(2):
            found = self._find(gap.decided, SEPARATION, known)
            price = _SEPARATION_PRICE * max((score for score, _ in found), default=0)
            if not (lead := _cheapest(found, price)):
                return
            team, known = [*team, lead], [*known, *_terms(lead)]
            gap = gap.beside(self._shares(lead), is_and)
            if last := self._best(gap, known):
                yield join(is_and, *team, last)

    def _refitted(self, rule: Rule, keep_terms: bool = False) -> Rule:
        """Each condition in turn is dropped, or made the best that it can be beside the others."""
        for _ in range(_REFITS):
            before = rule
            for place in reversed(range(len(conditions(rule)))):
                # A change can merge conditions, and leave none at this place.
                for path, old in conditions(rule)[place : place + 1]:
                    gap, options = self._gap(rule, path), [rule, replaced(rule, path, None)]
                    if not keep_terms:
                        found = self._find(gap.decided, self._merit(gap), _terms(rule))
                    elif isinstance(old, Bound):
                        found = self._finder.refit(gap.decided, self._merit(gap), old.term)
                    else:
                        found = []
                    if new := _cheapest(found, self._price):
                        options.append(replaced(rule, path, new))
                    rule = max(options, key=self._worth)
            if self._worth(rule) - self._worth(before) < self._price / 4:
                break
        return rule

    def _gap(self, rule: Rule, path: Path) -> _Gap:
        gap = self._whole
        for place in path:
            assert isinstance(rule, Join)
            for other in rule.parts[:place] + rule.parts[place + 1 :]:
                gap = gap.beside(self._shares(other), rule.is_and)
            rule = rule.parts[place]
        return gap

    def _best(self, gap: _Gap, known: list[Formula]) -> Condition | None:
        return _cheapest(self._find(gap.decided, self._merit(gap), known), self._price)

    def _find(self, among: Floats, merit: Merit, known: list[Formula]) -> Found:
        # A clash of digests would only offer poor conditions, which are scored before use.
        key = zlib.crc32(among.data), merit, self._is_deep
        if key not in self._found:
            self._found[key] = self._finder.find(among, merit, known, self._is_deep)
        return self._found[key]

    def _merit(self, gap: _Gap) -> Merit:
        return self._examples.merit.given(*self._examples.tally(gap.flagged))

    def _shares(self, rule: Rule) -> Floats:
        """How far each row meets the rule, if its conditions' blurs are independent."""
        if (shares := self._kept_shares.get(rule)) is not None:
            return shares
        if not isinstance(rule, Join):
            shares = self._finder.shares(rule)
        elif rule.is_and:
            shares = reduce(np.multiply, map(self._shares, rule.parts))
        else:
            shares = reduce(lambda a, b: a + b - a * b, map(self._shares, rule.parts))
        if len(self._kept_shares) * len(shares) > _KEPT_CELLS:
            self._kept_shares.clear()
        self._kept_shares[rule] = shares
        return shares

    def _score(self, rule: Rule) -> float:
        if (score := self._scores.get(rule)) is None:
            score = self._scores[rule] = self._examples.score(self._shares(rule))
        return score

    def _worth(self, rule: Rule) -> float:
        return self._score(rule) - self._price * rule.nodes

    def _gains(self, old: Rule, new: Rule) -> bool:
        """Whether `new` pays for its nodes at half price: cross-validation decides later."""
        price = self._price / 2 * (new.nodes - old.nodes)
        return self._score(new) - self._score(old) > price + 1e-12

    def _steepest(self, rule: Rule, options: list[Rule]) -> Rule:
        """The option that gains most, or loses least, for each node by which it differs."""
        score = self._score(rule)
        return max(
            options,
            key=lambda new: (self._score(new) - score) / max(abs(new.nodes - rule.nodes), 1),
        )

    def _allowed(self) -> list[Rule]:
        return [rule for rule in self._scores if rule.nodes <= self._max_nodes]

    def _leader(self) -> Rule:
        return max(
            self._allowed(), key=lambda rule: self._score(rule) - self._price / 2 * rule.nodes
        )

    def _set_price(self, rule: Rule) -> None:
        examples = self._examples
        noise = norm(examples.influence(self._shares(rule)))
        one_row = examples.weight.min() * min(examples.alarm_price or 1, 1) / examples.merit.scale
        self._price = max(self._style.node_price * noise, _LEAST_PRICE * one_row)


def _cheapest(found: Found, node_price: float) -> Condition | None:
    price = node_price + 1e-12
    return max(found, key=lambda own: own[0] - price * own[1].nodes)[1] if found else None


def _prunings(rule: Rule) -> list[Rule]:
    return [replaced(rule, path, None) for path, _ in walk(rule) if path]


def _terms(rule: Rule) -> list[Formula]:
    return [condition.term for _, condition in conditions(rule) if isinstance(condition, Bound)]
