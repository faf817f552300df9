"""Formulas as the search holds them: runs of integers, a whole population in one array.

A node's low half is a code: a function's place in the table, CONSTANT, or FIRST_COLUMN plus a
column's index. The high half of a constant holds its value, as the bits of a float32.
"""

from dataclasses import dataclass

import numpy as np

from wearhouse.compiling import inner
from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.formula import Column, Formula, Term
from wearhouse.symbolic.functions import FUNCTIONS

CODES = {name: code for code, name in enumerate(FUNCTIONS)}
CONSTANT = len(FUNCTIONS)
FIRST_COLUMN = CONSTANT + 1
CODE_MASK = 0xFFFFFFFF

_BY_CODE = tuple(FUNCTIONS.values())
_BINARY_CODES = sum(1 << code for code, function in enumerate(_BY_CODE) if function.arity == 2)


@inner
def arity(node: int) -> int:
    """Return how many arguments a node takes: 0 for a column or a constant."""
    code = min(node & CODE_MASK, CONSTANT)
    return (code < CONSTANT) + (_BINARY_CODES >> code & 1)


@dataclass(frozen=True)
class Population:
    """The programs of one generation, end to end in one array."""

    nodes: Integers
    offsets: Integers
    """Program `i` is `nodes[offsets[i] : offsets[i + 1]]`, in prefix order."""

    @classmethod
    def of(cls, *formulas: Formula) -> "Population":
        """Encode formulas as programs, with their constants in single precision."""
        nodes = [_node(term) for formula in formulas for term in formula.terms]
        lengths = [0, *(formula.nodes for formula in formulas)]
        return cls(np.array(nodes, np.int64), np.cumsum(lengths, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> Integers:
        """The number of nodes in each program."""
        return self.offsets[1:] - self.offsets[:-1]

    def formula(self, index: int) -> Formula:
        """Decode the program at `index`."""
        nodes = self.nodes[self.offsets[index] : self.offsets[index + 1]]
        return Formula(tuple(map(_term, nodes.tolist())))


def _node(term: Term) -> int:
    if isinstance(term, Column):
        return FIRST_COLUMN + term.index
    if isinstance(term, float | int):
        return int(np.float32(term).view(np.int32)) << 32 | CONSTANT
    return CODES[term.name]


def _term(node: int) -> Term:
    code = node & CODE_MASK
    if code == CONSTANT:
        # The shortest decimal that rounds to this float32.
        return float(str(np.int32(node >> 32).view(np.float32)))
    return _BY_CODE[code] if code < CONSTANT else Column(code - FIRST_COLUMN)
