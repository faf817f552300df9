"""The arithmetic that a condition compares with its threshold."""

from dataclasses import replace

import numpy as np

from wearhouse.symbolic.formula import Column, Formula
from wearhouse.symbolic.functions import FUNCTIONS, Function

SUM, PRODUCT, RATIO, ALONE = range(4)
_ADD, _SUBTRACT, _MULTIPLY = (FUNCTIONS[name] for name in ("add", "sub", "mul"))

# The engine's guard would be invisible in a printed rule, and wrong for a column of small
# numbers. Here a division by zero is a missing value.
DIVIDE = replace(
    FUNCTIONS["div"],
    compute=lambda m, a, b: m.where(b != 0, a / b, np.nan),
    sql="({0} / nullif({1}, 0))",
)


def column_term(index: int) -> Formula:
    return Formula((Column(index),))


def combine(operation: int, left: Formula, right: Formula, factor: float = 1.0) -> Formula:
    """Simplified, up to a constant multiple. `factor` scales the right side of a sum."""
    if operation == SUM:
        addends = _addends(left)
        for addend, own in _addends(right).items():
            addends[addend] = addends.get(addend, 0) + factor * own
        return _sum(addends) or left
    if operation == RATIO:
        return Formula((DIVIDE, *left.terms, *right.terms))
    first, second = sorted((left, right), key=lambda side: (-side.nodes, str(side)))
    return Formula((_MULTIPLY, *first.terms, *second.terms))


def operands(term: Formula) -> tuple[Formula, Formula]:
    """The two sides of a term that is more than a column."""
    missing = 1
    for end, node in enumerate(term.terms[1:], 2):
        missing += node.arity - 1 if isinstance(node, Function) else -1
        if not missing:
            return Formula(term.terms[1:end]), Formula(term.terms[end:])
    raise ValueError(f"{term} has no operands.")


def has_factor(term: Formula) -> bool:
    return any(isinstance(node, float) for node in term.terms)


def nudged(term: Formula, ratio: float) -> list[Formula]:
    """A sum with each of its addends in turn made larger, and smaller, by this ratio."""
    addends, digits = _addends(term), 2 if ratio > 1.1 else 3
    movable = list(addends)[len(addends) <= 2 :]
    sums = (
        _sum(addends | {addend: addends[addend] * change}, digits)
        for addend in movable
        for change in (ratio, 1 / ratio)
    )
    return list(filter(None, sums))


def _addends(term: Formula) -> dict[Formula, float]:
    """With their factors."""
    root = term.terms[0]
    if root is _MULTIPLY and isinstance(factor := term.terms[1], float):
        return {Formula(term.terms[2:]): factor}
    if root is not _ADD and root is not _SUBTRACT:
        return {term: 1.0}
    left, right = map(_addends, operands(term))
    return left | {addend: own if root is _ADD else -own for addend, own in right.items()}


def _sum(addends: dict[Formula, float], digits: int = 3) -> Formula | None:
    """Scaled so that the first has no factor. None if all cancel."""
    kept = [(addend, factor) for addend, factor in addends.items() if factor]
    if not kept:
        return None
    (first, unit), *others = kept
    nodes = first.terms
    for addend, factor in others:
        size = float(f"{abs(factor / unit):.{digits}g}")
        scaling = () if size == 1 else (_MULTIPLY, size)
        nodes = (_ADD if factor / unit > 0 else _SUBTRACT, *nodes, *scaling, *addend.terms)
    return Formula(nodes)
