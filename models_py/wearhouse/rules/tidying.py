"""Make a rule easier to read, at no cost to its score worth the name."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal

from wearhouse.rules.rule import Bound, Join, Rule, conditions, replaced
from wearhouse.rules.terms import DIVIDE, operands
from wearhouse.symbolic.formula import Formula
from wearhouse.symbolic.functions import FUNCTIONS

Score = Callable[[Rule], float]
_DOUBLE_DIGITS = 17


def tidied(rule: Rule, score: Score, tolerance: float) -> Rule:
    """Round each threshold as far as `tolerance` allows, and put the strongest parts first."""
    least = score(rule) - tolerance
    for place in reversed(range(len(conditions(rule)))):
        path, condition = conditions(rule)[place]
        if isinstance(condition, Bound):
            options = (replaced(rule, path, bound) for bound in _plainer(condition))
            rule = next(
                (new for new in options if new.nodes == rule.nodes and score(new) >= least), rule
            )
    return _ordered(rule, score)


def roundings(value: float) -> Iterator[float]:
    """Yield a value rounded down and up: fewest digits first, and of those the nearer."""
    exact = Decimal(repr(value))
    for digits in range(1, _DOUBLE_DIGITS):
        unit = Decimal(1).scaleb(exact.adjusted() + 1 - digits)
        both = {float(exact.quantize(unit, way)) for way in (ROUND_FLOOR, ROUND_CEILING)}
        yield from sorted(both, key=lambda rounded: (abs(rounded - value), rounded))
        if len(both) == 1:
            return


def _plainer(bound: Bound) -> Iterator[Bound]:
    for form in dict.fromkeys([_turned(bound), bound]):
        for threshold in (0.0, *roundings(form.threshold)):
            yield replace(form, threshold=threshold)


def _turned(bound: Bound) -> Bound:
    """Swap the sides: `b - a < 3` for `a - b > -3`, or `b / a > 400` for `a / b < 0.0025`."""
    function = bound.term.terms[0]
    if function == FUNCTIONS["sub"] and bound.threshold < 0 and bound.term.nodes == 3:
        threshold = -bound.threshold
    elif function == DIVIDE and 1e-300 < bound.threshold < 1:
        threshold = 1 / bound.threshold
    else:
        return bound
    left, right = operands(bound.term)
    return Bound(Formula((function, *right.terms, *left.terms)), not bound.is_above, threshold)


def _ordered(rule: Rule, score: Score) -> Rule:
    """Sort each join's parts, so that the one that scores best alone comes first."""
    if not isinstance(rule, Join):
        return rule
    parts = sorted(rule.parts, key=score, reverse=True)
    return Join(rule.is_and, tuple(_ordered(part, score) for part in parts))
