"""A rule in the user's own names and words: as text for people, and as SQL."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from wearhouse.helpers.sql_text import identifier, literal
from wearhouse.rules.rule import Among, Bound, Condition, Join, Rule, alternatives, join
from wearhouse.symbolic.formula import Formula

_EXACT_DECIMAL_DIGITS = 15


@dataclass(frozen=True)
class Input:
    """A column's name and, if it holds words, its categories."""

    name: str
    categories: Sequence[str] | None = None
    """The words, in the order of their codes. None for a column of numbers."""


class Pieces(NamedTuple):
    """The three parts of a written condition."""

    term: str
    comparison: str
    value: str


def as_text(rule: Rule, inputs: Sequence[Input]) -> str:
    """Write a rule for people to read."""
    return _written(rule, inputs, is_sql=False)


def as_sql(rule: Rule, inputs: Sequence[Input]) -> str:
    """Write a rule as a SQL expression that is true or false, never NULL."""
    return f"coalesce({_written(rule, inputs, is_sql=True)}, false)"


def fired_sql(rule: Rule, inputs: Sequence[Input]) -> str:
    """Write SQL for the text of the first alternative that holds, or NULL if none does."""
    cases = (
        f"when {_written(way, inputs, is_sql=True)} then {literal(as_text(way, inputs))}"
        for way in (join(True, *alternative) for alternative in alternatives(rule))
    )
    return f"case {' '.join(cases)} end"


def pieces(condition: Condition, inputs: Sequence[Input], is_sql: bool) -> Pieces:
    """Write a condition's term, comparison and value, as text or as SQL."""
    if isinstance(condition, Bound):
        term = _term(condition.term, inputs, is_sql)
        return Pieces(term, ">" if condition.is_above else "<", number(condition.threshold))
    column = inputs[condition.column]
    name = identifier(column.name) if is_sql else column.name
    if not isinstance(condition, Among):
        return Pieces(name, "is not null" if condition.is_negated else "is null", "")
    # A category is the same in any letter case.
    fold = "lower({})".format if is_sql else str
    words = [fold(literal((column.categories or [])[code])) for code in condition.codes]
    if len(words) == 1:
        return Pieces(fold(name), "<>" if condition.is_negated else "=", words[0])
    return Pieces(fold(name), "not in" if condition.is_negated else "in", f"({', '.join(words)})")


def number(value: float) -> str:
    """Write a number exactly. A long one gets an exponent, or DuckDB would round it."""
    text = repr(value + 0.0).removesuffix(".0")
    is_long = sum(map(str.isdigit, text)) > _EXACT_DECIMAL_DIGITS
    return f"{text}e0" if is_long and "e" not in text else text


def _written(rule: Rule, inputs: Sequence[Input], is_sql: bool) -> str:
    if not isinstance(rule, Join):
        return " ".join(filter(None, pieces(rule, inputs, is_sql)))
    texts = (
        ("({})" if isinstance(part, Join) else "{}").format(_written(part, inputs, is_sql))
        for part in rule.parts
    )
    return (" and " if rule.is_and else " or ").join(texts)


def _term(term: Formula, inputs: Sequence[Input], is_sql: bool) -> str:
    if not is_sql:
        return term.display([column.name for column in inputs])
    text = term.fold(
        lambda index: identifier(inputs[index].name),
        number,
        lambda function, arguments: function.sql.format(*arguments),
    )
    return text[1:-1] if term.nodes > 1 else text
