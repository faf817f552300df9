"""Score a population on the training rows, as far as selection needs it scored."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.blocks import BLOCK, aligned
from wearhouse.symbolic.interpreter import (
    NO_PARENT,
    Candidates,
    Scratch,
    Table,
    draw_bag,
    score_programs,
)
from wearhouse.symbolic.programs import Population

PARENT_BYTES = 256 * 2**20
"""The most that a thread spends on the values of a parent's subtrees."""

# Computing a parent costs about as much as computing a child, so a small family gains nothing.
_SMALLEST_FAMILY = 3


class Scorer:
    """Computes programs' losses on the training rows, which it holds in single precision."""

    def __init__(
        self,
        X: NDArray[np.float64],
        positive: NDArray[np.bool_],
        weights: NDArray[np.float64],
        bag_size: int,
        threads: int = 1,
        spread: Callable[..., Iterable[Any]] = map,
    ) -> None:
        rows = len(X)
        columns = aligned(X.shape[1] + 2, -(-rows // BLOCK) * BLOCK)
        with np.errstate(over="ignore"):
            columns[:-2, :rows] = X.T
        columns[-2, :rows] = np.where(positive, -1, 1)
        # Scaling by a power of two keeps any weights within float32's range, and rounds none.
        columns[-1, :rows] = np.ldexp(weights, -np.frexp(weights.max())[1])
        # Padding repeats a real row, so that it yields NaN only where a real row does.
        columns[:, rows:] = columns[:, :1]
        columns[-1, rows:] = 0
        self.table = Table(columns, rows, rows - bag_size, float(columns[-1].sum(dtype=np.float64)))
        self.order = np.arange(rows)
        """For each place in the table, the row of X that is there."""
        self._threads, self._spread = threads, spread
        self._scratches: list[Scratch] = []
        self._longest = 0

    @property
    def weights(self) -> NDArray[np.float32]:
        """The weight of the row at each place in the table."""
        return self.table.columns[-1, : self.table.rows]

    def rearrange(self, places: Integers) -> None:
        """Reorder the table, so that the row at `places[i]` moves to place `i`."""
        for column in self.table.columns:
            column[: len(places)] = column.take(places)
        self.order = self.order[places]

    def put_first(self, row_losses: NDArray[np.float32]) -> None:
        """Move the rows with the greatest losses to the front, where they end a loser soonest."""
        # The top half of a float orders it closely enough, and sorts in linear time.
        keys = ~((row_losses * self.weights).view(np.uint32) >> 16).astype(np.uint16)
        self.rearrange(np.argsort(keys, kind="stable"))

    def left_out(self, bag_seed: np.uint64) -> NDArray[np.bool_]:
        """Return which places in the table the program with this seed does not see."""
        bits = self._no_bits()
        draw_bag(self.table, bag_seed, bits, np.empty(1, np.uint64))
        return np.unpackbits(bits.view(np.uint8), count=self.table.rows, bitorder="little") > 0

    def candidates(
        self,
        population: Population,
        bag_seeds: NDArray[np.uint64],
        parsimony: float = 0.0,
        lineage: tuple[Population, Integers] | None = None,
    ) -> Candidates:
        """Prepare programs for scoring. `lineage` has their elders, and each one's parent."""
        self._make_room(int(population.lengths.max()))
        elders, parents = population, np.full(len(population), NO_PARENT)
        if lineage:
            elders, parents = lineage
            fits = elders.lengths[parents] <= len(self._scratches[0].parent_values)
            pays = np.bincount(parents)[parents] >= _SMALLEST_FAMILY
            parents = np.where(fits & pays, parents, NO_PARENT)
        penalties = np.asarray(parsimony * population.lengths, np.float64)
        return Candidates(
            population.nodes, population.offsets, bag_seeds, elders.nodes, elders.offsets, parents,
            penalties, np.full(len(parents), np.inf), np.zeros(len(parents)),
        )  # fmt: skip

    def score_all(self, candidates: Candidates) -> None:
        """Score every program on every row, giving none up early."""
        self._score(candidates, np.full(1, np.inf), np.inf, False)

    def score_leaders(
        self,
        candidates: Candidates,
        count: int,
        expected: float,
        notable_loss: float,
        find_lowest: bool,
    ) -> None:
        """Score at least the `count` fittest, their ties, and all that reach `notable_loss`.

        Hoping that the last leader is about as fit as `expected` lets the first programs be given
        up as soon as the last. If the hope fails, those that it ended are tried again.
        """
        for slack in 0.02, 0.2, np.inf:
            hope = expected + slack * (abs(expected) or 1.0)
            known = np.sort(candidates.losses + candidates.penalties)[:count]
            self._score(candidates, np.minimum(known, hope), notable_loss, find_lowest)
            if np.count_nonzero(candidates.losses + candidates.penalties <= hope) >= count:
                return

    def row_losses(self, population: Population, index: int) -> NDArray[np.float32]:
        """Return one program's loss at each place in the table."""
        alone = Population(population.nodes, population.offsets[index : index + 2])
        candidates = self.candidates(alone, np.zeros(1, np.uint64))
        losses = aligned(self.table.columns.shape[1] // BLOCK, BLOCK)
        scratch = self._scratches[0]._replace(row_losses=losses)
        score_programs(self.table, candidates, 0, 1, np.full(1, np.inf), np.inf, False, scratch)
        return losses.reshape(-1)[: self.table.rows]

    def _score(
        self,
        candidates: Candidates,
        leaders: NDArray[np.float64],
        notable_loss: float,
        find_lowest: bool,
    ) -> None:
        # A thread knows only its own leaders, so it may finish more programs, but never fewer.
        def score_share(thread: int) -> int:
            size = len(candidates.losses)
            start, stop = size * thread // self._threads, size * (thread + 1) // self._threads
            return score_programs(
                self.table, candidates, start, stop,
                leaders.copy(), notable_loss, find_lowest, self._scratches[thread],
            )  # fmt: skip

        list(self._spread(score_share, range(self._threads)))

    def _no_bits(self) -> NDArray[np.uint64]:
        return np.zeros(self.table.columns.shape[1] // 64, np.uint64)

    def _make_room(self, length: int) -> None:
        """Allocate scratch for the worst case. Pages that are never touched cost nothing."""
        if length <= self._longest:
            return
        self._longest = longest = 2 * length
        padded_rows = self.table.columns.shape[1]
        self._scratches = [
            Scratch(
                steps=np.empty((longest, 4), np.int64),
                parent_steps=np.empty((longest, 4), np.int64),
                stack=np.empty((longest + 1, 3), np.int64),
                temporaries=aligned(longest // 2 + 1, BLOCK),
                parent_values=aligned(min(longest, PARENT_BYTES // (4 * padded_rows)), padded_rows),
                row_losses=aligned(1, BLOCK),
                left_out=self._no_bits(),
                stream=np.empty(1, np.uint64),
            )
            for _ in range(self._threads)
        ]
