"""A numba type for LANES floats that move in step: one float from each of LANES windows.

Windows are too short to vectorise along, so kernels vectorise across them. Spelling the vectors
out compiles much faster than leaving them to the optimiser, and no lane can affect another.
Arithmetic and comparisons work as for floats; a plain number stands for itself in every lane.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from wearhouse.compiling import intrinsic

LANES = 16

Lanes: TypeAlias = Any
Tile: TypeAlias = Any  # float64[rows, LANES], C-contiguous: a window in each column


_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):
    element = ir.DoubleType()


class _MaskType(types.Type):
    element = ir.IntType(1)


@register_model(_LanesType)
@register_model(_MaskType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, ir.VectorType(numba_type.element, LANES))


_lanes = _LanesType("Lanes")
_mask = _MaskType("LaneMask")


def _as_vectors(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    """Spread the plain numbers among `values` over all lanes."""
    vectors = []
    for kind, value in zip(kinds, values, strict=True):
        if isinstance(kind, types.Number):
            number = context.cast(builder, value, kind, types.float64)
            first = builder.insert_element(_VECTOR(None), number, ir.IntType(32)(0))
            value = builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))
        vectors.append(value)
    return vectors


def _lowering(emit: Callable[..., Any]) -> Callable[..., Any]:
    return lambda context, builder, signature, values: emit(
        builder, *_as_vectors(context, builder, signature.args, values)
    )


def _define_operator(function: Any, result: Any, emit: Callable[..., Any]) -> None:
    type_callable(function)(lambda _: lambda a, b: result if _lanes in (a, b) else None)
    for kinds in (_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType):
        lower_builtin(function, *kinds)(_lowering(emit))


for _functions, _emit in (
    ((operator.add, operator.iadd), ir.IRBuilder.fadd),
    ((operator.sub, operator.isub), ir.IRBuilder.fsub),
    ((operator.mul, operator.imul), ir.IRBuilder.fmul),
    ((operator.truediv, operator.itruediv), ir.IRBuilder.fdiv),
):
    for _function in _functions:
        _define_operator(_function, _lanes, _emit)
_define_operator(operator.lt, _mask, lambda builder, a, b: builder.fcmp_ordered("<", a, b))
_define_operator(operator.le, _mask, lambda builder, a, b: builder.fcmp_ordered("<=", a, b))


def _call_llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, vector: Any) -> Any:
        signature = ir.FunctionType(_VECTOR, [_VECTOR])
        full_name = f"llvm.{name}.v{LANES}f64"
        return builder.call(
            cgutils.get_or_insert_function(builder.module, signature, full_name), [vector]
        )

    return _lowering(emit)


def _row_pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [values[1]])


@intrinsic
def full(_: Any, number: Any) -> Any:
    """Return `number` in every lane."""
    return _lanes(number), _lowering(lambda builder, vector: vector)


@intrinsic
def sqrt(_: Any, x: Any) -> Any:
    """Return the square root of each lane."""
    return _lanes(x), _call_llvm("sqrt")


@intrinsic
def magnitude(_: Any, x: Any) -> Any:
    """Return the absolute value of each lane."""
    return _lanes(x), _call_llvm("fabs")


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """Return `chosen` in the lanes where the comparison `mask` held, else `otherwise`."""
    return _lanes(mask, chosen, otherwise), _lowering(ir.IRBuilder.select)


@intrinsic
def load(_: Any, tile: Any, row: Any) -> Any:
    """Read one row of a tile. Bounds are not checked."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, values), align=8)

    return _lanes(tile, types.intp), emit


@intrinsic
def store(_: Any, tile: Any, row: Any, x: Any) -> Any:
    """Write one row of a tile. Bounds are not checked."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        builder.store(values[2], _row_pointer(context, builder, signature, values), align=8)
        return context.get_dummy_value()

    return types.void(tile, types.intp, _lanes), emit
