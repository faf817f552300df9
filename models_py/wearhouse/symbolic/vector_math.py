"""numpy's functions, and the log loss, for vectors: polynomials good to about one in a million."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from wearhouse.symbolic.loss import LARGEST_LOSS
from wearhouse.symbolic.vectors import Vector

_MANTISSA_BITS = 23
# Adding this rounds a float32 to a whole number, which then sits in the low bits of the sum.
_ROUNDER = 1.5 * 2**_MANTISSA_BITS
_LARGEST_ANGLE = 2.0**22
# Less a third of a float's bits, this gives the bits of its inverse cube root to within 4%.
_INVERSE_CUBE_ROOT_BITS = 0x54A21D2A


def _bits(number: float) -> int:
    return int(np.float32(number).view(np.int32))


def _polynomial(
    x: Vector, function: Callable[[Any], Any], low: float, high: float, degree: int
) -> Vector:
    """`function` of `x` from `low` to `high`, interpolated at Chebyshev's points."""
    fitted = Chebyshev.interpolate(function, degree, domain=[low, high])
    *lower, leading = fitted.convert(kind=Polynomial).coef
    value = x.like(leading)
    for coefficient in reversed(lower):
        value = value.times_plus(x, coefficient)
    return value


def _odd_polynomial(x: Vector, function: Callable[[Any], Any], high: float, degree: int) -> Vector:
    return x * _polynomial(x * x, lambda s: function(s**0.5) / s**0.5, 0, high**2, degree // 2)


def _log1p(x: Vector, low: float, high: float) -> Vector:
    return x * _polynomial(x, lambda t: np.log1p(t) / t, low, high, 7)


def where(condition: Vector, chosen: Vector, otherwise: Vector | float) -> Vector:
    """Return `chosen` in the lanes where `condition` holds, and `otherwise` in the rest."""
    select = chosen.builder.select
    return chosen.wrap(select(condition.value, chosen.value, chosen.like(otherwise).value))


def minimum(a: Vector, b: Vector) -> Vector:
    """Return the lesser of each pair, or `b` if either is NaN, as the processor does."""
    return where(a < b, a, b)


def maximum(a: Vector, b: Vector) -> Vector:
    """Return the greater of each pair, or `b` if either is NaN."""
    return where(a > b, a, b)


def sqrt(x: Vector) -> Vector:
    """Compute the square root with the processor's own instruction."""
    return x.call("sqrt")


def cbrt(x: Vector) -> Vector:
    """Compute the cube root, by refining a guess made from the float's bits."""
    size = abs(x)
    guess = size.reinterpreted().converted().times_plus(-1 / 3, _INVERSE_CUBE_ROOT_BITS)
    inverse = guess.converted().reinterpreted()
    for _ in range(2):
        # Two terms of the series for (1 - error) ** (-1 / 3) triple the correct digits.
        error = (size * inverse).times_plus(-(inverse * inverse), 1.0)
        inverse = (inverse * error).times_plus(error.times_plus(2 / 9, 1 / 3), inverse)
    return x * inverse * inverse


def log(x: Vector) -> Vector:
    """Compute the natural logarithm of positive numbers."""
    bits = x.reinterpreted()
    exponent = (bits - _bits(0.5**0.5)) >> _MANTISSA_BITS
    mantissa = (bits - (exponent << _MANTISSA_BITS)).reinterpreted()
    fraction = _log1p(mantissa - 1.0, 0.5**0.5 - 1, 2**0.5 - 1)
    return exponent.converted().times_plus(math.log(2), fraction)


def log2(x: Vector) -> Vector:
    """Compute the base-2 logarithm of positive numbers."""
    return log(x) * (1 / math.log(2))


def log10(x: Vector) -> Vector:
    """Compute the base-10 logarithm of positive numbers."""
    return log(x) * (1 / math.log(10))


def _reduce_angle(x: Vector, period: float, shift: float = 0.0) -> tuple[Vector, Vector]:
    """Split `x` as (turns + shift) * period + rest. Return the rest, and a sign bit if odd."""
    # Past the largest angle, float32 has lost the phase, and in double precision the result is as
    # good as noise. Shrinking the exponent keeps it noise, where a constant would mislead the
    # search. Adding x * 0 keeps infinity and NaN from becoming numbers.
    mantissa = x.reinterpreted() & (2**_MANTISSA_BITS - 1)
    shrunk = x.times_plus(0.0, (mantissa | _bits(_LARGEST_ANGLE / 2)).reinterpreted())
    x = where(abs(x) > _LARGEST_ANGLE, shrunk, x)
    if shift:
        rounded = x.times_plus(1 / period, -shift) + _ROUNDER
        turns = rounded - _ROUNDER + shift
    else:
        rounded = x.times_plus(1 / period, _ROUNDER)
        turns = rounded - _ROUNDER
    head = float(np.float32(period))
    rest = turns.times_plus(head - period, turns.times_plus(-head, x))
    return rest, rounded.reinterpreted() << 31


def _shifted_sine(x: Vector, half_turns: float) -> Vector:
    rest, odd = _reduce_angle(x, math.pi, -half_turns)
    return _odd_polynomial((rest.reinterpreted() ^ odd).reinterpreted(), np.sin, math.pi / 2, 9)


def sin(x: Vector) -> Vector:
    """Compute the sine of angles in radians."""
    return _shifted_sine(x, 0.0)


def cos(x: Vector) -> Vector:
    """Compute the cosine, as a sine shifted by a quarter turn."""
    return _shifted_sine(x, 0.5)


def tan(x: Vector) -> Vector:
    """Compute the tangent, from that of an angle reduced to within 45 degrees of zero."""
    rest, odd = _reduce_angle(x, math.pi / 2)
    tangent = _odd_polynomial(rest, np.tan, math.pi / 4, 11)
    return where(odd < 0, -1.0 / tangent, tangent)


def log_loss(wrongness: Vector) -> Vector:
    """Compute log(1 + exp(wrongness)), clipped as `loss.log_loss` is. NaN stays NaN."""
    largest = wrongness.like(LARGEST_LOSS)
    power = minimum(abs(wrongness), largest) * (-1 / math.log(2))
    rounded = power + _ROUNDER
    fraction = _polynomial(power - (rounded - _ROUNDER), np.exp2, -0.5, 0.5, 5)
    odds = (fraction.reinterpreted() + (rounded.reinterpreted() << _MANTISSA_BITS)).reinterpreted()
    return minimum(largest, maximum(wrongness.like(0.0), wrongness)) + _log1p(odds, 0.0, 1.0)
