"""The arithmetic that a condition compares with its threshold."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from wearhouse.symbolic.formula import Column, Formula, Term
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
    """Return the term that is just one column."""
    return Formula((Column(index),))


@lru_cache(maxsize=1 << 16)
def combine(operation: int, left: Formula, right: Formula, factor: float = 1.0) -> Formula:
    """Return the sum, product or ratio of two terms, simplified up to a constant multiple.

    `factor` scales the right side of a sum.
    """
    if operation == SUM:
        addends = _addends(left)
        for addend, own in _addends(right).items():
            addends[addend] = addends.get(addend, 0) + factor * own
        return _sum(addends) or left
    powers = _powers(left)
    for base, own in _powers(right).items():
        powers[base] = powers.get(base, 0) + (own if operation == PRODUCT else -own)
    return _product(powers) or left


def operands(term: Formula) -> tuple[Formula, Formula]:
    """Return the two sides of a term that is more than a column."""
    missing = 1
    for end, node in enumerate(term.terms[1:], 2):
        missing += node.arity - 1 if isinstance(node, Function) else -1
        if not missing:
            return Formula(term.terms[1:end]), Formula(term.terms[end:])
    raise ValueError(f"{term} has no operands.")


def has_factor(term: Formula) -> bool:
    """Return whether a term holds a constant, which can be tuned."""
    return any(isinstance(node, float) for node in term.terms)


def nudged(term: Formula, ratio: float) -> list[Formula]:
    """Return variants of a sum with each addend in turn scaled up, and down, by `ratio`."""
    addends, digits = _addends(term), 2 if ratio > 1.1 else 3
    movable = list(addends)[len(addends) <= 2 :]
    sums = (
        _sum(addends | {addend: addends[addend] * change}, digits)
        for addend in movable
        for change in (ratio, 1 / ratio)
    )
    return list(filter(None, sums))


def _addends(term: Formula) -> dict[Formula, float]:
    """Split a sum into its addends, each with its factor."""
    root = term.terms[0]
    if root is _MULTIPLY and isinstance(factor := term.terms[1], float):
        return {Formula(term.terms[2:]): factor}
    if root is not _ADD and root is not _SUBTRACT:
        return {term: 1.0}
    left, right = map(_addends, operands(term))
    return left | {addend: own if root is _ADD else -own for addend, own in right.items()}


def _sum(addends: dict[Formula, float], digits: int = 3) -> Formula | None:
    """Build a sum, scaled so that its first addend has no factor. None if all cancel."""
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


def _powers(term: Formula) -> dict[Formula, int]:
    """What is multiplied, with its exponents."""
    root = term.terms[0]
    if root is not _MULTIPLY and root is not DIVIDE:
        return {term: 1}
    left, right = map(_powers, operands(term))
    sign = 1 if root is _MULTIPLY else -1
    return left | {base: left.get(base, 0) + sign * own for base, own in right.items()}


def _product(powers: dict[Formula, int]) -> Formula | None:
    """Build a product in a fixed order, with one division at most. None if no numerator."""
    bases = sorted(powers, key=lambda base: (-base.nodes, str(base)))
    above, below = (
        [base for base in bases for _ in range(sign * powers[base])] for sign in (1, -1)
    )

    def multiplied(some: list[Formula]) -> tuple[Term, ...]:
        return (*[_MULTIPLY] * (len(some) - 1), *(node for base in some for node in base.terms))

    if not above:
        return None
    return Formula((*[DIVIDE] * bool(below), *multiplied(above), *multiplied(below)))
