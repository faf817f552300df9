"""A formula as a value: stored as text, computed in double precision, written as SQL or infix."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wearhouse.symbolic.functions import FUNCTIONS, Function, Precedence

_Value = TypeVar("_Value")
_TOKEN = re.compile(r"[(),]|[^\s(),]+")
_COLUMN = re.compile(r"X[0-9]+")


@dataclass(frozen=True)
class Column:
    """A leaf of a formula that reads one input column."""

    index: int


Term: TypeAlias = Function | Column | float


@dataclass(frozen=True, repr=False)
class Formula:
    """An immutable expression tree over columns, constants and protected functions."""

    terms: tuple[Term, ...]
    """In prefix order: each function comes before its arguments."""

    def __post_init__(self) -> None:
        missing = 1
        for term in self.terms:
            if missing == 0:
                raise ValueError("The formula goes on after its end.")
            if not isinstance(term, (Function, Column)) and not math.isfinite(term):
                raise ValueError(f"A formula's constants must be finite, not {term}.")
            missing += term.arity - 1 if isinstance(term, Function) else -1
        if missing:
            raise ValueError("The formula is incomplete.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read what `str` writes, such as `add(X0, mul(X3, -1.25))`."""
        terms: list[Term] = []
        expected: list[str | None] = [None]  # Last first. None stands for any term.
        for match in _TOKEN.finditer(text):
            token = match.group()
            try:
                if not expected or (wanted := expected.pop()) not in (None, token):
                    raise ValueError
                if token in FUNCTIONS:
                    expected += [")", *[None, ","] * (FUNCTIONS[token].arity - 1), None, "("]
                    terms.append(FUNCTIONS[token])
                elif _COLUMN.fullmatch(token):
                    terms.append(Column(int(token[1:])))
                elif wanted is None:
                    terms.append(float(token))
            except ValueError:
                where = f"at character {match.start() + 1} of the formula"
                raise ValueError(f"Unexpected {token!r} {where}.") from None
        if expected:
            raise ValueError("The formula is incomplete.")
        return cls(tuple(terms))

    @property
    def nodes(self) -> int:
        """How many functions, columns and constants it has."""
        return len(self.terms)

    def fold(
        self,
        column: Callable[[int], _Value],
        constant: Callable[[float], _Value],
        call: Callable[[Function, list[_Value]], _Value],
    ) -> _Value:
        """Build a value from the leaves up, without recursion."""
        stack: list[_Value] = []
        for term in reversed(self.terms):
            if isinstance(term, Function):
                stack.append(call(term, [stack.pop() for _ in range(term.arity)]))
            elif isinstance(term, Column):
                stack.append(column(term.index))
            else:
                stack.append(constant(float(term)))
        return stack[0]

    def evaluate(self, X: ArrayLike) -> NDArray[np.float64]:
        """Compute the formula for each row of a matrix, in double precision."""
        rows = np.asarray(X, dtype=np.float64)
        if rows.ndim != 2:
            raise ValueError(f"Expected a matrix, not an array of shape {rows.shape}.")
        self._require_columns(rows.shape[1])
        return self.fold(
            lambda index: rows[:, index].copy(),
            lambda value: np.full(len(rows), value),
            lambda function, arguments: function(*arguments),
        )

    def to_sql(self, columns: Sequence[str]) -> str:
        """Write a DuckDB expression equal to `evaluate`, given SQL for each column."""
        self._require_columns(len(columns))
        return self.fold(
            lambda index: _Sql(f"cast({columns[index]} as double)"), _sql_constant, _sql_call
        ).text

    def display(self, names: Sequence[str] | None = None) -> str:
        """Write infix text for people: guards are not shown, and constants have six digits."""
        if names is not None:
            self._require_columns(len(names))
        return self.fold(
            lambda index: _Infix(f"X{index}" if names is None else str(names[index])),
            lambda value: _Infix(f"{value:.6g}"),
            _infix_call,
        ).text

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Computed once, since searches look a formula up many times."""
        return hash(self.terms)

    def __str__(self) -> str:
        return self.fold("X{}".format, repr, _call_text)

    def __repr__(self) -> str:
        return f"Formula.parse({str(self)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return self.parse, (str(self),)

    def _require_columns(self, count: int) -> None:
        for term in self.terms:
            if isinstance(term, Column) and term.index >= count:
                raise ValueError(f"The formula reads X{term.index}, but got {count} columns.")


def _call_text(function: Function, arguments: list[str]) -> str:
    return f"{function.name}({', '.join(arguments)})"


class _Sql(NamedTuple):
    text: str
    has_repeats: bool = False


def _sql_constant(value: float) -> _Sql:
    # Without an exponent, DuckDB would read a decimal.
    text = repr(value) if "e" in repr(value) else f"{value!r}e0"
    return _Sql(f"({text})" if text.startswith("-") else text)


def _sql_call(function: Function, arguments: list[_Sql]) -> _Sql:
    texts = [argument.text for argument in arguments]
    repeated = [a for i, a in enumerate(arguments) if function.sql.count(f"{{{i}}}") > 1]
    if any(argument.has_repeats for argument in repeated):
        # A guard repeats its argument, so nested guards would grow exponentially. SQL has no
        # `let`, but a lambda over a list of one item does the same.
        body = function.sql.format("_of[1]", "_of[2]")
        return _Sql(f"list_transform([[{', '.join(texts)}]], lambda _of: {body})[1]", True)
    has_repeats = bool(repeated) or any(argument.has_repeats for argument in arguments)
    return _Sql(function.sql.format(*texts), has_repeats)


class _Infix(NamedTuple):
    text: str
    precedence: Precedence = Precedence.ATOM


def _infix_call(function: Function, arguments: list[_Infix]) -> _Infix:
    if function.infix is None:
        return _Infix(_call_text(function, [argument.text for argument in arguments]))
    *left, right = arguments
    texts = [f"({a.text})" if a.precedence < function.precedence else a.text for a in left]
    bracket = right.precedence <= function.precedence or right.text.startswith("-")
    texts.append(f"({right.text})" if bracket else right.text)
    return _Infix(function.infix.format(*texts), function.precedence)
