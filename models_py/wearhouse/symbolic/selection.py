"""Tournaments, drawn before anyone's fitness is known.

The best of `size` entrants drawn with replacement has a rank whose distribution does not depend on
fitness. Drawing the ranks first tells how many of the fittest programs need an exact score.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.breeding import Matings, Operator


class Tournaments(NamedTuple):
    """The random draws that decide a generation's parents, once its fitness is known."""

    operators: Integers
    ranks: Integers
    """Of each child's parent, and in a second row of its donor. The fittest has rank 0."""
    tie_breaks: NDArray[np.float64]
    cuts: NDArray[np.float64]
    seeds: NDArray[np.uint64]

    @classmethod
    def draw(
        cls,
        random: np.random.Generator,
        entrants: int,
        size: int,
        children: int,
        operator_shares: tuple[float, ...],
    ) -> "Tournaments":
        """Draw each child's operator, and the ranks of the winners of its two tournaments."""
        operators = np.searchsorted(np.cumsum(operator_shares), random.random(children), "right")
        least_of_uniforms = -np.expm1(-random.standard_exponential((2, children)) / size)
        ranks = np.minimum((least_of_uniforms * entrants).astype(np.int64), entrants - 1)
        ranks[1, operators != Operator.CROSSOVER] = 0
        seeds = random.bit_generator.random_raw(children)
        return cls(operators, ranks, random.random((2, children)), random.random(children), seeds)

    @property
    def contenders(self) -> int:
        """How many of the fittest can win."""
        return int(self.ranks.max()) + 1

    def decide(self, fitness: NDArray[np.float64]) -> Matings:
        """Turn the drawn ranks into parents and donors.

        Siblings come together, the fittest parents' first, to share their parent's values.
        """
        by_fitness = np.argsort(fitness, kind="stable")
        ordered = fitness[by_fitness]
        # Equally fit programs share their wins evenly.
        first = np.searchsorted(ordered, ordered[: self.contenders], "left")
        tied = np.searchsorted(ordered, ordered[: self.contenders], "right") - first
        ranks = first[self.ranks] + (self.tie_breaks * tied[self.ranks]).astype(np.int64)
        # Siblings with nearby cuts read the same values, which are then still in the CPU's cache.
        children = np.lexsort((self.cuts, ranks[0]))
        parents, donors = by_fitness[ranks[0, children]], by_fitness[ranks[1, children]]
        return Matings(
            self.operators[children], parents, donors, self.cuts[children], self.seeds[children]
        )
