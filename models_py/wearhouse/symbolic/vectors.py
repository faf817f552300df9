"""Arithmetic on LANES float32 values at once, which writes LLVM instructions as Python runs it.

Spelling the vectors out compiles far faster than leaving them to numba and the optimiser.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

LANES = 16
FLOATS = ir.VectorType(ir.FloatType(), LANES)
INTEGERS = ir.VectorType(ir.IntType(32), LANES)


def _instruction(for_floats: str, for_integers: str = "") -> Callable[["Vector", Any], "Vector"]:
    def emit(self: "Vector", other: Any) -> "Vector":
        name = for_floats if self.value.type == FLOATS else for_integers
        return self.wrap(getattr(self.builder, name)(self.value, self.like(other).value))

    return emit


@dataclass(frozen=True)
class Vector:
    """Floats, integers or the outcome of a comparison. A plain number stands in every lane."""

    builder: Any
    value: Any

    __add__ = _instruction("fadd", "add")
    __sub__ = _instruction("fsub", "sub")
    __mul__ = _instruction("fmul", "mul")
    __truediv__ = _instruction("fdiv")
    __and__ = _instruction("", "and_")
    __or__ = _instruction("", "or_")
    __xor__ = _instruction("", "xor")
    __lshift__ = _instruction("", "shl")
    __rshift__ = _instruction("", "ashr")

    def __rtruediv__(self, other: float) -> "Vector":
        return self.like(other) / self

    def __neg__(self) -> "Vector":
        return self.wrap(self.builder.fneg(self.value))

    def __abs__(self) -> "Vector":
        return self.call("fabs")

    def __gt__(self, other: Any) -> "Vector":
        compare = (
            self.builder.fcmp_ordered if self.value.type == FLOATS else self.builder.icmp_signed
        )
        return self.wrap(compare(">", self.value, self.like(other).value))

    def __lt__(self, other: Any) -> "Vector":
        return self.like(other) > self

    def wrap(self, value: Any) -> "Vector":
        """Return an LLVM value as a vector that writes to the same builder."""
        return Vector(self.builder, value)

    def like(self, other: Any) -> "Vector":
        """Return a number in every lane, in this vector's type. A vector passes through."""
        if isinstance(other, Vector):
            return other
        number = float(np.float32(other)) if self.value.type == FLOATS else int(other)
        return self.wrap(self.value.type([number] * LANES))

    def call(self, name: str, *others: Any) -> "Vector":
        """Call one of LLVM's own functions of floats, such as `sqrt`."""
        values = [self.value, *(self.like(other).value for other in others)]
        function = cgutils.get_or_insert_function(
            self.builder.module,
            ir.FunctionType(FLOATS, [FLOATS] * len(values)),
            f"llvm.{name}.v{LANES}f32",
        )
        return self.wrap(self.builder.call(function, values))

    def times_plus(self, factor: Any, addend: Any) -> "Vector":
        """Multiply and add with a single rounding, which reducing large angles depends on."""
        return self.call("fma", factor, addend)

    def reinterpreted(self) -> "Vector":
        """Return the same bits: floats as integers, or integers as floats."""
        other_type = INTEGERS if self.value.type == FLOATS else FLOATS
        return self.wrap(self.builder.bitcast(self.value, other_type))

    def converted(self) -> "Vector":
        """Return the same numbers: floats truncated to integers, or integers as floats."""
        if self.value.type == FLOATS:
            return self.wrap(self.builder.fptosi(self.value, INTEGERS))
        return self.wrap(self.builder.sitofp(self.value, FLOATS))

    def shuffled(self, lanes: list[int]) -> "Vector":
        """Return a vector whose lane `i` is this one's lane `lanes[i]`."""
        return self.wrap(self.builder.shuffle_vector(self.value, self.value, INTEGERS(lanes)))

    def total(self) -> Any:
        """Return the sum of the lanes, as a scalar."""
        sums, distance = self, LANES
        while distance := distance // 2:
            sums = sums + sums.shuffled([lane ^ distance for lane in range(LANES)])
        return self.builder.extract_element(sums.value, ir.IntType(32)(0))
