"""A rule as a value: a tree of `and` and `or` over conditions. A missing value meets no bound."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Flags, Floats
from wearhouse.symbolic.formula import Column, Formula

Path: TypeAlias = tuple[int, ...]
"""The parts to descend into, from the root."""


@dataclass(frozen=True)
class Bound:
    """The condition that a term is above, or below, a threshold."""

    term: Formula
    is_above: bool
    threshold: float

    @property
    def nodes(self) -> int:
        """Its size: the term's nodes, the comparison and the threshold."""
        return self.term.nodes + 2

    def holds(self, values: NDArray[Any]) -> Flags:
        """Return which rows of a [row, column] matrix meet the bound."""
        return self.admits(self.term.evaluate(values))

    def admits(self, term_values: Floats) -> Flags:
        """Return which of the term's values lie on the right side of the threshold."""
        return term_values > self.threshold if self.is_above else term_values < self.threshold


@dataclass(frozen=True)
class Among:
    """The condition that a column holds one of some categories or, negated, another."""

    column: int
    codes: tuple[int, ...]
    is_negated: bool

    @property
    def nodes(self) -> int:
        """Its size: the column, the comparison and each category."""
        return 2 + len(self.codes)

    def holds(self, values: NDArray[Any]) -> Flags:
        """Return which rows meet the condition. A missing value never does."""
        cells = values[:, self.column]
        is_listed = reduce(np.logical_or, (cells == code for code in self.codes))
        return (is_listed != self.is_negated) & ~np.isnan(cells)


@dataclass(frozen=True)
class Missing:
    """The condition that a column has no value or, negated, has one."""

    column: int
    is_negated: bool

    @property
    def nodes(self) -> int:
        """Its size: the column and the test."""
        return 2

    def holds(self, values: NDArray[Any]) -> Flags:
        """Return which rows of a [row, column] matrix meet the condition."""
        return np.isnan(values[:, self.column]) != self.is_negated


@dataclass(frozen=True)
class Join:
    """Several rules joined by `and`, or by `or`."""

    is_and: bool
    parts: tuple["Rule", ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.is_and, self.parts))

    @cached_property
    def nodes(self) -> int:
        """Its size: the parts' nodes, and each `and` or `or` between them."""
        return sum(part.nodes + 1 for part in self.parts) - 1

    def holds(self, values: NDArray[Any]) -> Flags:
        """Return which rows meet all of the parts or, for `or`, any of them."""
        flags = (part.holds(values) for part in self.parts)
        return reduce(np.logical_and if self.is_and else np.logical_or, flags)


Condition: TypeAlias = Bound | Among | Missing
Rule: TypeAlias = Condition | Join


def join(is_and: bool, *parts: Rule) -> Rule:
    """Join rules by `and` or by `or`, without needless brackets or repeats."""
    flat = list(dict.fromkeys(inner for part in parts for inner in _operands(part, is_and)))
    return flat[0] if len(flat) == 1 else Join(is_and, tuple(flat))


def walk(rule: Rule, path: Path = ()) -> Iterator[tuple[Path, Rule]]:
    """Yield the rule and every part within it, each with its path."""
    yield path, rule
    if isinstance(rule, Join):
        for place, part in enumerate(rule.parts):
            yield from walk(part, (*path, place))


def conditions(rule: Rule) -> list[tuple[Path, Condition]]:
    """List the rule's leaves, each with its path."""
    return [(path, part) for path, part in walk(rule) if not isinstance(part, Join)]


def replaced(rule: Rule, path: Path, new: Rule | None) -> Rule:
    """Return the rule with `new` at `path`. None removes a part other than the root."""
    if not path:
        return new or rule
    assert isinstance(rule, Join)
    place, rest = path[0], path[1:]
    inner = replaced(rule.parts[place], rest, new) if rest else new
    middle = [inner] if inner else []
    return join(rule.is_and, *rule.parts[:place], *middle, *rule.parts[place + 1 :])


def columns_of(rule: Rule) -> list[int]:
    """Return the indices of the columns that the rule reads, in order."""
    read: set[int] = set()
    for _, condition in conditions(rule):
        if isinstance(condition, Bound):
            read.update(node.index for node in condition.term.terms if isinstance(node, Column))
        else:
            read.add(condition.column)
    return sorted(read)


def alternatives(rule: Rule) -> list[tuple[Condition, ...]]:
    """Expand a rule to disjunctive normal form: it holds if all of any one tuple do."""
    if not isinstance(rule, Join):
        return [(rule,)]
    inner = [alternatives(part) for part in rule.parts]
    if rule.is_and:
        return [sum(choice, ()) for choice in product(*inner)]
    return [alternative for own in inner for alternative in own]


def _operands(rule: Rule, is_and: bool) -> tuple[Rule, ...]:
    return rule.parts if isinstance(rule, Join) and rule.is_and == is_and else (rule,)
