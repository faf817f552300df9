"""The loop of generations: breed, score, select."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from wearhouse.helpers.arrays import Integers
from wearhouse.symbolic.breeding import Grammar, Matings, Operator, breed
from wearhouse.symbolic.loss import weighted_mean
from wearhouse.symbolic.programs import Population
from wearhouse.symbolic.scoring import Scorer
from wearhouse.symbolic.selection import Tournaments

_GENERATIONS_PER_ROW_ORDER = 4


@dataclass(frozen=True)
class Rules:
    """The validated parameters of a search."""

    grammar: Grammar
    population_size: int
    generations: int
    tournament_size: int
    operator_shares: tuple[float, ...]
    """Of crossover, then subtree, hoist and point mutation. The rest are copies."""
    parsimony: float | None
    """None to take it from each generation's own lengths and losses."""
    stopping_loss: float
    exhaustive: bool


@dataclass(frozen=True)
class Generation:
    """What a generation achieved, and all that is needed to go on from it."""

    seed: int
    number: int
    population: Population
    row_order: Integers
    best: int
    best_loss: float
    best_oob_loss: float
    best_left_out: Integers
    """The rows of X that the best program did not see."""
    average_loss: float


class _Purpose(IntEnum):
    BREEDING = 0
    BAGS = 1


def evolve(
    rules: Rules, scorer: Scorer, seed: int, resumed: Generation | None = None
) -> Iterator[Generation]:
    """Yield each new generation. One that is `resumed` is scored again first, but not yielded."""

    def random(number: int, purpose: _Purpose) -> np.random.Generator:
        return np.random.default_rng([seed, number, purpose])

    if resumed:
        population = resumed.population
        if len(resumed.row_order) == len(scorer.order):
            scorer.rearrange(resumed.row_order)
    else:
        population = founders(rules.grammar, rules.population_size, random(0, _Purpose.BREEDING))
    lineage: tuple[Population, Integers] | None = None
    last_leader = np.inf
    scores_all = rules.exhaustive or rules.parsimony is None

    for number in range(resumed.number if resumed else 0, rules.generations):
        is_last = number == rules.generations - 1
        tournaments = Tournaments.draw(
            random(number + 1, _Purpose.BREEDING), len(population),
            rules.tournament_size, rules.population_size, rules.operator_shares,
        )  # fmt: skip
        bag_seeds = random(number, _Purpose.BAGS).bit_generator.random_raw(len(population))
        candidates = scorer.candidates(population, bag_seeds, rules.parsimony or 0.0, lineage)
        if scores_all:
            scorer.score_all(candidates)
        else:
            scorer.score_leaders(
                candidates, tournaments.contenders, last_leader, rules.stopping_loss, is_last
            )
        losses = candidates.losses
        fitness = losses + candidates.penalties
        if rules.parsimony is None:
            fitness = losses + _covariant_parsimony(population.lengths, losses) * population.lengths
        last_leader = float(np.sort(fitness)[tournaments.contenders - 1])

        if not resumed or number > resumed.number:
            is_last |= bool(losses.min() <= rules.stopping_loss)
            # Which other programs were scored to the end depends on the number of threads.
            eligible = (fitness <= last_leader) | scores_all | is_last
            best = int(np.where(eligible, losses, np.inf).argmin())
            oob_loss, left_out = _out_of_bag(scorer, population, best, bag_seeds[best])
            yield Generation(
                seed, number, population, scorer.order, best, float(losses[best]),
                oob_loss, left_out, float(losses.mean()) if scores_all else np.nan,
            )  # fmt: skip
        if is_last:
            return

        if number % _GENERATIONS_PER_ROW_ORDER == 0:
            scorer.put_first(scorer.row_losses(population, int(fitness.argmin())))
        matings = tournaments.decide(fitness)
        lineage = None if rules.exhaustive else (population, matings.parents)
        population = breed(rules.grammar, population, matings)


def founders(grammar: Grammar, size: int, random: np.random.Generator) -> Population:
    """Create the first generation, of `size` random programs."""
    nobody = np.zeros(size, np.int64)
    seeds = random.bit_generator.random_raw(size)
    matings = Matings(nobody + Operator.CREATE, nobody, nobody, np.zeros(size), seeds)
    return breed(grammar, Population.of(), matings)


def _covariant_parsimony(lengths: Integers, losses: NDArray[np.float64]) -> float:
    """The coefficient under which the mean length is expected to stay as it is."""
    finite = np.isfinite(losses)
    lengths, losses = lengths[finite], losses[finite]
    if len(np.unique(lengths)) < 2:
        return 0.0
    return float(np.cov(lengths, losses)[1, 0] / np.var(lengths))


def _out_of_bag(
    scorer: Scorer, population: Population, index: int, bag_seed: np.uint64
) -> tuple[float, Integers]:
    if not scorer.table.left_out:
        return np.nan, np.empty(0, np.int64)
    places = np.flatnonzero(scorer.left_out(bag_seed))
    losses = scorer.row_losses(population, index)[places]
    return weighted_mean(losses, scorer.weights[places]), scorer.order[places]
