"""The two things done to a block of rows: apply one function, and add up the loss.

Both take raw addresses of BLOCK float32 values, aligned to a vector, and check no bounds.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from wearhouse.compiling import aligned_matrix, intrinsic
from wearhouse.symbolic import vector_math
from wearhouse.symbolic.functions import FUNCTIONS
from wearhouse.symbolic.programs import CODES
from wearhouse.symbolic.vectors import FLOATS, INTEGERS, LANES, Vector

BLOCK = 512
BLOCK_BYTES = 4 * BLOCK

_VECTOR_BYTES = 4 * LANES
_INDEX = ir.IntType(64)

aligned = partial(aligned_matrix, dtype=np.float32)


class _Cursor:
    """One vector's place within each block."""

    def __init__(self, builder: Any, index: Any) -> None:
        self.builder, self.index = builder, index

    def pointer(self, address: Any, kind: Any = FLOATS) -> Any:
        return self.builder.gep(self.builder.inttoptr(address, kind.as_pointer()), [self.index])

    def load(self, address: Any) -> Vector:
        return Vector(self.builder, self.builder.load(self.pointer(address), align=_VECTOR_BYTES))

    def load_flags(self, address: Any) -> Vector:
        """Load a flag for each lane from a block of bits."""
        bits = self.builder.load(self.pointer(address, ir.IntType(LANES)))
        return Vector(self.builder, self.builder.bitcast(bits, ir.VectorType(ir.IntType(1), LANES)))

    def store(self, address: Any, vector: Vector) -> None:
        self.builder.store(vector.value, self.pointer(address), align=_VECTOR_BYTES)


@contextmanager
def _each_vector(builder: Any) -> Iterator[_Cursor]:
    with cgutils.for_range(builder, _INDEX(BLOCK // LANES)) as loop:
        yield _Cursor(builder, loop.index)


@intrinsic
def apply(_: Any, code: Any, out: Any, first: Any, second: Any) -> Any:
    """Apply the function with this code to a block. For a constant, `first` has its bits."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        code, out, *operands = values
        constant, done = builder.append_basic_block(), builder.append_basic_block()
        switch = builder.switch(code, constant)
        for name, function in FUNCTIONS.items():
            case = builder.append_basic_block(name)
            switch.add_case(_INDEX(CODES[name]), case)
            builder.position_at_end(case)
            with _each_vector(builder) as at:
                arguments = map(at.load, operands[: function.arity])
                at.store(out, function.compute(vector_math, *arguments))
            builder.branch(done)

        builder.position_at_end(constant)
        bits = builder.trunc(operands[0], INTEGERS.element)
        one_lane = Vector(builder, builder.insert_element(INTEGERS(None), bits, _INDEX(0)))
        with _each_vector(builder) as at:
            at.store(out, one_lane.shuffled([0] * LANES).reinterpreted())
        builder.branch(done)
        builder.position_at_end(done)
        return context.get_dummy_value()

    return types.void(*[types.int64] * 4), emit


@intrinsic
def sum_losses(_: Any, scores: Any, signs: Any, weights: Any, left_out: Any, losses: Any) -> Any:
    """Write each row's loss to `losses`. Return the weighted sum of those not `left_out`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        scores, signs, weights, left_out, losses = values
        sums = cgutils.alloca_once_value(builder, FLOATS(None))
        with _each_vector(builder) as at:
            loss = vector_math.log_loss(at.load(scores) * at.load(signs))
            at.store(losses, loss)
            weight = vector_math.where(at.load_flags(left_out), loss.like(0.0), at.load(weights))
            builder.store(loss.times_plus(weight, loss.wrap(builder.load(sums))).value, sums)
        return Vector(builder, builder.load(sums)).total()

    return types.float32(*[types.int64] * 5), emit
