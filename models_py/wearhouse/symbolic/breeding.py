"""Random programs, and the children of programs, distributed as gplearn's are."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import entry, inner
from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.functions import FUNCTIONS
from wearhouse.symbolic.programs import CODES, CONSTANT, FIRST_COLUMN, Population, arity
from wearhouse.symbolic.randomness import Stream, below, uniform

# A function is nine times as likely as a leaf to be the point of a crossover or mutation.
_FUNCTION_WEIGHT = 9
_MOST_NODES = 2**28
_NO_ROOM = -1


class Operator(IntEnum):
    """The genetic operator that makes a child. CREATE makes one without a parent."""

    CROSSOVER = 0
    SUBTREE = 1
    HOIST = 2
    POINT = 3
    COPY = 4
    CREATE = 5


class Grammar(NamedTuple):
    """What random programs are made of."""

    functions: Integers
    """Codes, those of one argument first."""
    unary_count: int
    columns: int
    has_constants: bool
    lowest_constant: float
    highest_constant: float
    least_depth: int
    most_depth: int
    p_full: float
    p_point_replace: float

    @classmethod
    def of(
        cls,
        names: Sequence[str],
        columns: int,
        const_range: Sequence[float] | None,
        init_depth: Sequence[int],
        p_full: float,
        p_point_replace: float,
    ) -> "Grammar":
        """Build a grammar from function names and the estimator's parameters."""
        by_arity = sorted(names, key=lambda name: FUNCTIONS[name].arity)
        lowest, highest = (0, 0) if const_range is None else const_range
        return cls(
            np.array([CODES[name] for name in by_arity], np.int64),
            sum(FUNCTIONS[name].arity == 1 for name in names),
            columns, const_range is not None, float(lowest), float(highest),
            int(init_depth[0]), int(init_depth[1]), float(p_full), float(p_point_replace),
        )  # fmt: skip


class Matings(NamedTuple):
    """How each child is to be made. Parents and donors are places in the last generation."""

    operators: Integers
    parents: Integers
    donors: Integers
    cuts: NDArray[np.float64]
    """From 0 to 1: how far along the parent the subtree to be replaced is."""
    seeds: NDArray[np.uint64]


def breed(grammar: Grammar, elders: Population, matings: Matings) -> Population:
    """Make the next generation from the `elders`, with a child for each mating."""
    offsets = np.zeros(len(matings.seeds) + 1, np.int64)
    room = 256 * len(offsets)
    while room <= _MOST_NODES:
        nodes, shape, pending = np.empty((3, room), np.int64)
        if _fill_population(
            grammar, elders.nodes, elders.offsets, matings,
            nodes, offsets, shape, pending, np.empty(1, np.uint64),
        ):  # fmt: skip
            return Population(nodes[: offsets[-1]].copy(), offsets)
        room *= 2
    raise MemoryError(
        "The programs have grown too large: lower init_depth, or raise parsimony_coefficient."
    )


@inner
def _random_node(grammar: Grammar, arguments: int, stream: Stream) -> int:
    if arguments:
        first = 0 if arguments == 1 else grammar.unary_count
        end = grammar.unary_count if arguments == 1 else len(grammar.functions)
        return grammar.functions[first + below(stream, end - first)]
    column = below(stream, grammar.columns + grammar.has_constants)
    if column < grammar.columns:
        return FIRST_COLUMN + column
    span = grammar.highest_constant - grammar.lowest_constant
    value = np.float32(grammar.lowest_constant + span * uniform(stream))
    return int(np.int64(np.float32(value).view(np.int32))) << 32 | CONSTANT


@inner
def _random_shape(grammar: Grammar, shape: Integers, stream: Stream) -> int:
    """Draw a tree without labels, level by level, and return its size.

    The children of node `i` are the nodes from `shape[i]` up to `shape[i + 1]`. A mutation keeps
    only a twig of a tree of hundreds of nodes, so only that twig gets labels.
    """
    count = len(grammar.functions)
    p_inner = 1.0 if uniform(stream) < grammar.p_full else (count + 1) / (count + grammar.columns)
    depth = grammar.least_depth + below(stream, grammar.most_depth - grammar.least_depth + 1)
    p_function, level_start, size = 1.0, 0, 1
    for _ in range(max(depth, 1)):
        level_end = size
        if 3 * size >= len(shape):
            return _NO_ROOM
        p_binary = p_function * (count - grammar.unary_count) / count
        for node in range(level_start, level_end):
            draw = uniform(stream)
            shape[node] = size
            size += (draw < p_function) + (draw < p_binary)
        p_function, level_start = p_inner, level_end
    for node in range(level_start, size + 1):
        shape[node] = size
    return size


@inner
def _append_random_tree(
    grammar: Grammar,
    whole: bool,
    nodes: Integers,
    end: int,
    shape: Integers,
    pending: Integers,
    stream: Stream,
) -> int:
    """Write a random tree, or a random subtree of one, at `end`. Return the new end."""
    size = _random_shape(grammar, shape, stream)
    if size == _NO_ROOM or end + size > len(nodes):
        return _NO_ROOM
    root = 0
    while not whole:
        root = below(stream, size)
        if shape[root + 1] > shape[root] or below(stream, _FUNCTION_WEIGHT) == 0:
            break
    pending[0] = root
    waiting = 1
    while waiting:
        node = pending[waiting - 1]
        arguments = shape[node + 1] - shape[node]
        nodes[end] = _random_node(grammar, arguments, stream)
        end += 1
        pending[waiting - 1] = shape[node + 1] - 1
        pending[waiting] = shape[node]
        waiting += arguments - 1
    return end


@inner
def _weight(node: int) -> int:
    return _FUNCTION_WEIGHT if arity(node) else 1


@inner
def _subtree_at(nodes: Integers, start: int, end: int, share: float) -> tuple[int, int]:
    """The subtree whose root lies `share` of the way through a program, by weight."""
    total = 0
    for place in range(start, end):
        total += _weight(nodes[place])
    root, remaining = start, int(share * total)
    while remaining >= _weight(nodes[root]):
        remaining -= _weight(nodes[root])
        root += 1
    after, missing = root, 1
    while missing:
        missing += arity(nodes[after]) - 1
        after += 1
    return root, after


@inner
def _append(source: Integers, start: int, stop: int, nodes: Integers, end: int) -> int:
    if end == _NO_ROOM or end + stop - start > len(nodes):
        return _NO_ROOM
    for step in range(stop - start):
        nodes[np.uint64(end + step)] = source[np.uint64(start + step)]
    return end + stop - start


@entry
def _fill_population(
    grammar: Grammar,
    elders: Integers,
    elder_offsets: Integers,
    matings: Matings,
    nodes: Integers,
    offsets: Integers,
    shape: Integers,
    pending: Integers,
    stream: Stream,
) -> bool:
    """Write each child: its parent with one stretch replaced. False if they do not fit."""
    for child in range(len(matings.seeds)):
        stream[0] = matings.seeds[child]
        operator = matings.operators[child]
        start = stop = elder_offsets[0]
        if operator != Operator.CREATE:
            parent = matings.parents[child]
            start, stop = elder_offsets[parent], elder_offsets[parent + 1]
        cut_start = cut_stop = stop
        if operator <= Operator.HOIST:
            cut_start, cut_stop = _subtree_at(elders, start, stop, matings.cuts[child])

        end = _append(elders, start, cut_start, nodes, offsets[child])
        if end == _NO_ROOM:
            return False
        if operator == Operator.SUBTREE or operator == Operator.CREATE:
            whole = operator == Operator.CREATE
            end = _append_random_tree(grammar, whole, nodes, end, shape, pending, stream)
        elif operator == Operator.POINT:
            for place in range(offsets[child], end):
                if uniform(stream) < grammar.p_point_replace:
                    nodes[place] = _random_node(grammar, arity(nodes[place]), stream)
        elif operator != Operator.COPY:
            graft_start, graft_stop = cut_start, cut_stop
            if operator == Operator.CROSSOVER:
                donor = matings.donors[child]
                graft_start, graft_stop = elder_offsets[donor], elder_offsets[donor + 1]
            graft_start, graft_stop = _subtree_at(elders, graft_start, graft_stop, uniform(stream))
            end = _append(elders, graft_start, graft_stop, nodes, end)
        end = _append(elders, cut_stop, stop, nodes, end)
        if end == _NO_ROOM:
            return False
        offsets[child + 1] = end
    return True
