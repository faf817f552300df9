"""The scoring kernel: turn each program into steps, and run them block by block until it loses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.compiling import entry, inner
from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.blocks import BLOCK, BLOCK_BYTES, apply, sum_losses
from wearhouse.symbolic.programs import CODE_MASK, CONSTANT, FIRST_COLUMN, arity
from wearhouse.symbolic.randomness import Stream, below

NO_PARENT = -1

# An operand is an address. Its lowest bit is set if it is that of a whole column, within which the
# current block is to be found, and clear if it is that of one block of scratch.
_WHOLE_COLUMN = 1


class Table(NamedTuple):
    """The training rows, padded to whole blocks with rows of no weight."""

    columns: NDArray[np.float32]
    """The inputs, then -1 for a positive row and 1 for a negative one, then the weights."""
    rows: int
    left_out: int
    """How many rows each program does not see."""
    weight: float


class Candidates(NamedTuple):
    """A population being scored, with its parents and what is known of its losses."""

    nodes: Integers
    offsets: Integers
    bag_seeds: NDArray[np.uint64]
    elder_nodes: Integers
    elder_offsets: Integers
    parents: Integers
    """For each program, the elder whose subtrees' values it is to reuse, or NO_PARENT."""
    penalties: NDArray[np.float64]
    losses: NDArray[np.float64]
    """Written for each program that is scored to the end."""
    bounds: NDArray[np.float64]
    """What each loss is known to reach. Infinite once there is nothing more to learn."""


class Scratch(NamedTuple):
    """One thread's memory."""

    steps: Integers
    parent_steps: Integers
    stack: Integers
    temporaries: NDArray[np.float32]
    parent_values: NDArray[np.float32]
    """A column for each node of the current parent."""
    row_losses: NDArray[np.float32]
    """Rows of one block each. Where there are too few, the last is written over."""
    left_out: NDArray[np.uint64]
    stream: Stream


@entry
def draw_bag(table: Table, seed: np.uint64, left_out: NDArray[np.uint64], stream: Stream) -> float:
    """Set a bit for each row left out, by Floyd's sampling. Return the weight of the rest."""
    stream[0] = seed
    for word in range(len(left_out)):
        left_out[word] = 0
    weight = table.weight
    for last in range(table.rows - table.left_out, table.rows):
        row = below(stream, last + 1)
        if np.int64(left_out[row >> 6]) >> (row & 63) & 1:
            row = last
        left_out[row >> 6] |= np.uint64(1 << (row & 63))
        weight -= table.columns[-1, row]
    return weight


@inner
def _column(matrix: NDArray[np.float32], index: int) -> int:
    return int(np.int64(matrix.ctypes.data)) + index * matrix.strides[0]


@inner
def _locate(operand: int, block: int) -> int:
    return operand + (operand & _WHOLE_COLUMN) * (block * BLOCK_BYTES - _WHOLE_COLUMN)


@inner
def _translate(
    program: Integers,
    parent: Integers,
    keep: np.bool_,
    table: Table,
    scratch: Scratch,
    steps: Integers,
) -> tuple[int, int]:
    """Write the steps that compute a program. Return their count, and the result's operand.

    A subtree within the start or the end that it shares with `parent` needs no steps. With `keep`,
    every value is kept for the program's own children.
    """
    length, shared = len(program), min(len(program), len(parent))
    head = tail = 0
    while head < shared and program[head] == parent[head]:
        head += 1
    while tail < shared and program[length - 1 - tail] == parent[len(parent) - 1 - tail]:
        tail += 1

    stack = scratch.stack  # Rows of: operand, end of its subtree, temporaries in use up to here.
    stack[0, 2] = height = count = 0
    for place in range(length - 1, -1, -1):
        node = program[place]
        code, arguments = node & CODE_MASK, arity(node)
        first = stack[height, 0] if arguments else node >> 32
        height += 1 - arguments
        end = stack[height, 1] if arguments else place + 1
        in_use = stack[height - 1, 2]
        if code >= FIRST_COLUMN:
            operand = _column(table.columns, code - FIRST_COLUMN) | _WHOLE_COLUMN
        elif end <= head or place >= length - tail:
            in_parent = place if end <= head else place + len(parent) - length
            operand = _column(scratch.parent_values, in_parent) | _WHOLE_COLUMN
        else:
            if keep:
                operand = _column(scratch.parent_values, place) | _WHOLE_COLUMN
            else:
                operand = _column(scratch.temporaries, in_use)
                in_use += 1
            steps[count, 0], steps[count, 1] = code, operand
            steps[count, 2], steps[count, 3] = first, stack[height, 0]
            count += 1
        stack[height, 0], stack[height, 1], stack[height, 2] = operand, end, in_use
    return count, stack[1, 0]


@inner
def _run(steps: Integers, count: int, block: int) -> None:
    for step in range(count):
        code, first = steps[step, 0], steps[step, 2]
        if code != CONSTANT:
            first = _locate(first, block)
        apply(code, _locate(steps[step, 1], block), first, _locate(steps[step, 3], block))


@entry
def score_programs(
    table: Table,
    candidates: Candidates,
    start: int,
    stop: int,
    leaders: NDArray[np.float64],
    notable_loss: float,
    find_lowest: bool,
    scratch: Scratch,
) -> int:
    """Score programs `start` to `stop`, and return how many blocks of rows that took.

    `leaders` holds the best penalised losses so far, in order. A program is given up once it cannot
    join them, cannot reach `notable_loss` and, with `find_lowest`, cannot have the lowest loss.
    """
    blocks = table.columns.shape[1] // BLOCK
    signs = _column(table.columns, len(table.columns) - 2)
    weights = _column(table.columns, len(table.columns) - 1)
    left_out = int(np.int64(scratch.left_out.ctypes.data))
    # numba would compile `_translate` once for each literal.
    keep, discard = np.bool_(True), np.bool_(False)
    lowest = np.inf if find_lowest else -np.inf
    no_nodes = parent_nodes = candidates.elder_nodes[:0]
    parent, parent_count, parent_blocks, blocks_run = NO_PARENT, 0, 0, 0

    for index in range(start, stop):
        penalty, bound = candidates.penalties[index], candidates.bounds[index]
        spared = max(notable_loss, lowest)
        if bound == np.inf or (bound + penalty > leaders[-1] and bound > spared):
            continue
        if candidates.parents[index] != parent:
            parent = candidates.parents[index]
            parent_nodes, parent_count, parent_blocks = no_nodes, 0, 0
            if parent != NO_PARENT:
                offsets = candidates.elder_offsets
                parent_nodes = candidates.elder_nodes[offsets[parent] : offsets[parent + 1]]
                parent_count, _ = _translate(
                    parent_nodes,
                    no_nodes,
                    keep,
                    table,
                    scratch,
                    scratch.parent_steps,
                )
        program = candidates.nodes[candidates.offsets[index] : candidates.offsets[index + 1]]
        count, result = _translate(program, parent_nodes, discard, table, scratch, scratch.steps)
        weight = table.weight
        if table.left_out:
            weight = draw_bag(table, candidates.bag_seeds[index], scratch.left_out, scratch.stream)

        total, finished = 0.0, True
        for block in range(blocks):
            if block == parent_blocks:
                _run(scratch.parent_steps, parent_count, block)
                parent_blocks += 1
            _run(scratch.steps, count, block)
            total += sum_losses(
                _locate(result, block),
                signs + block * BLOCK_BYTES,
                weights + block * BLOCK_BYTES,
                left_out + block * (BLOCK // 8),
                _column(scratch.row_losses, min(block, len(scratch.row_losses) - 1)),
            )
            blocks_run += 1
            # No row's loss is negative, so this only rises. A NaN ranks as the worst of losses.
            bound = total / weight if total >= 0 and weight > 0 else np.inf
            if bound + penalty > leaders[-1] and bound > spared:
                finished = False
                break

        candidates.bounds[index] = np.inf if finished else bound
        if finished and bound > 0:  # Only a bag without weight loses nothing at all.
            candidates.losses[index] = bound
            lowest = min(lowest, bound)
            place = len(leaders) - 1
            if bound + penalty < leaders[place]:
                while place and bound + penalty < leaders[place - 1]:
                    leaders[place] = leaders[place - 1]
                    place -= 1
                leaders[place] = bound + penalty
    return blocks_run
