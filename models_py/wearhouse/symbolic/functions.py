"""The functions that a formula may use: their arithmetic, their SQL and their look."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

GUARD = 0.001
"""A divisor, or the argument of a logarithm, counts as zero up to this magnitude."""


class Precedence(IntEnum):
    """How tightly an operator binds, which decides the brackets in infix text."""

    SUM = 1
    PRODUCT = 2
    ATOM = 3


@dataclass(frozen=True)
class Function:
    """An operation that formulas may use, with its arithmetic, SQL and display form."""

    name: str
    arity: int
    compute: Callable[..., Any]
    """Takes a namespace, then the arguments. The namespace is numpy, or the search's vectors."""
    sql: str
    """A DuckDB expression over the doubles {0} and {1}, safe as an operand."""
    infix: str | None = None
    """How it is displayed, if not as a call."""
    precedence: Precedence = Precedence.ATOM

    def __call__(self, *arguments: NDArray[np.float64]) -> NDArray[np.float64]:
        with np.errstate(all="ignore"):
            return self.compute(np, *arguments)


def _operator(name: str, sign: str, compute: Callable[..., Any], level: Precedence) -> Function:
    infix = f"{{0}} {sign} {{1}}"
    return Function(name, 2, compute, f"({infix})", infix, level)


def _guarded_sql(tested: str, value: str, fallback: int) -> str:
    # NaN fails the guard in numpy, but is greater than any number in DuckDB.
    return f"case when abs({tested}) <= {GUARD} or isnan({tested}) then {fallback} else {value} end"


def _logarithm(name: str, sql_name: str) -> Function:
    return Function(
        name,
        1,
        lambda m, a: m.where(abs(a) > GUARD, getattr(m, name)(abs(a)), 0.0),
        _guarded_sql("{0}", f"{sql_name}(abs({{0}}))", 0),
    )


def _trigonometric(name: str) -> Function:
    # DuckDB raises on an infinite angle. The remainder makes it NaN, and changes no other.
    return Function(name, 1, lambda m, a: getattr(m, name)(a), f"{name}({{0}} % 'inf'::double)")


FUNCTIONS = {
    function.name: function
    for function in (
        _operator("add", "+", lambda m, a, b: a + b, Precedence.SUM),
        _operator("sub", "-", lambda m, a, b: a - b, Precedence.SUM),
        _operator("mul", "*", lambda m, a, b: a * b, Precedence.PRODUCT),
        Function(
            "div",
            2,
            lambda m, a, b: m.where(abs(b) > GUARD, a / b, 1.0),
            _guarded_sql("{1}", "{0} / {1}", 1),
            "{0} / {1}",
            Precedence.PRODUCT,
        ),
        _logarithm("log", "ln"),
        _logarithm("log2", "log2"),
        _logarithm("log10", "log10"),
        Function("sqrt", 1, lambda m, a: m.sqrt(abs(a)), "sqrt(abs({0}))"),
        Function("cbrt", 1, lambda m, a: m.cbrt(a), "cbrt({0})"),
        _trigonometric("sin"),
        _trigonometric("cos"),
        _trigonometric("tan"),
        Function("abs", 1, lambda m, a: abs(a), "abs({0})"),
        # `least` would drop a NaN, which numpy passes on.
        Function("min", 2, lambda m, a, b: m.minimum(a, b), "(-greatest(-{0}, -{1}))"),
        Function("max", 2, lambda m, a, b: m.maximum(a, b), "greatest({0}, {1})"),
        Function("neg", 1, lambda m, a: -a, "(-{0})", "-{0}", Precedence.PRODUCT),
        Function(
            "inv",
            1,
            lambda m, a: m.where(abs(a) > GUARD, 1.0 / a, 0.0),
            _guarded_sql("{0}", "1 / {0}", 0),
            "1 / {0}",
            Precedence.PRODUCT,
        ),
    )
}

PAPER_FUNCTIONS = tuple(name for name in FUNCTIONS if name not in ("neg", "inv"))
