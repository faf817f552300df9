"""The arithmetic that a condition compares with its threshold."""

from dataclasses import replace

import numpy as np

from wearhouse.symbolic.formula import Column, Formula
from wearhouse.symbolic.functions import FUNCTIONS, Function

SUM, PRODUCT, RATIO, ALONE = range(4)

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
    """`factor` scales the right side of a sum; a negative one makes it a difference."""
    if operation == ALONE:
        return left
    if operation == SUM:
        scaling = () if abs(factor) == 1 else (FUNCTIONS["mul"], abs(factor))
        function = FUNCTIONS["add" if factor > 0 else "sub"]
        return Formula((function, *left.terms, *scaling, *right.terms))
    function = FUNCTIONS["mul"] if operation == PRODUCT else DIVIDE
    return Formula((function, *left.terms, *right.terms))


def operands(term: Formula) -> tuple[Formula, Formula]:
    """The two sides of a term that is more than a column."""
    missing = 1
    for end, node in enumerate(term.terms[1:], 2):
        missing += node.arity - 1 if isinstance(node, Function) else -1
        if not missing:
            return Formula(term.terms[1:end]), Formula(term.terms[end:])
    raise ValueError(f"{term} has no operands.")
