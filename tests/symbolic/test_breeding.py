"""Random programs, genetic operators and tournaments are distributed as gplearn's are."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from wearhouse.symbolic.breeding import Grammar, Matings, Operator, breed
from wearhouse.symbolic.engines import from_gplearn, gplearn_classifier
from wearhouse.symbolic.evolution import founders
from wearhouse.symbolic.formula import Column, Formula
from wearhouse.symbolic.functions import Function
from wearhouse.symbolic.programs import Population
from wearhouse.symbolic.selection import Tournaments

NAMES = ["add", "sin", "div", "log", "min"]
DRAWS = 4000


def both_engines(method="half and half", p_full=0.5, const_range=(-2.0, 5.0), depth=(2, 5)):
    """Our grammar, and gplearn's programs of the same."""
    parameters = {
        "function_set": NAMES, "init_method": method, "const_range": const_range,
        "init_depth": depth, "p_point_replace": 0.2,
        "population_size": 30, "generations": 1, "random_state": 0,
    }  # fmt: skip
    programs = gplearn_classifier(parameters).fit(np.eye(3), [0, 1, 1])._programs[0]
    return Grammar.of(NAMES, 3, const_range, depth, p_full, 0.2), programs


def assert_same_distribution(ours, theirs):
    ours, theirs = Counter(ours), Counter(theirs)
    common = [kind for kind, count in (ours + theirs).items() if count >= 20]
    table = np.array([[each[kind] for kind in common] for each in (ours, theirs)])
    rare = np.array([ours.total(), theirs.total()]) - table.sum(axis=1)
    assert len(common) > 1 or not rare.any()
    assert chi2_contingency(np.column_stack([table, rare]) if rare.any() else table).pvalue > 1e-4


def label(term):
    if isinstance(term, Function):
        return term.name
    return f"X{term.index}" if isinstance(term, Column) else int(term // 2)


def assert_alike(population, their_node_lists):
    ours = [population.formula(index) for index in range(len(population))]
    theirs = [from_gplearn(SimpleNamespace(program=nodes)) for nodes in their_node_lists]
    for trait in (
        lambda f: f.nodes,
        lambda f: f.fold(lambda _: 0, lambda _: 0, lambda _, depths: 1 + max(depths)),
        lambda f: tuple(map(label, f.terms[:2])),
        lambda f: label(f.terms[f.nodes // 2]),
        lambda f: label(f.terms[-1]),
    ):
        assert_same_distribution(map(trait, ours), map(trait, theirs))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"method": "grow", "p_full": 0, "const_range": None},
        {"method": "full", "p_full": 1, "depth": (0, 3)},
    ],
)
def test_first_generation(options):
    grammar, (program, *_) = both_engines(**options)
    random = np.random.RandomState(0)
    theirs = [program.build_program(random) for _ in range(DRAWS)]
    assert_alike(founders(grammar, DRAWS, np.random.default_rng(0)), theirs)


@pytest.mark.parametrize(
    ("operator", "in_gplearn"),
    [
        (Operator.CROSSOVER, lambda parent, donor, random: parent.crossover(donor.program, random)),
        (Operator.SUBTREE, lambda parent, _, random: parent.subtree_mutation(random)),
        (Operator.HOIST, lambda parent, _, random: parent.hoist_mutation(random)),
        (Operator.POINT, lambda parent, _, random: parent.point_mutation(random)),
        (Operator.COPY, lambda parent, _, random: [parent.reproduce()]),
    ],
)
def test_operators(operator, in_gplearn):
    grammar, programs = both_engines()
    parent, donor, *_ = (program for program in programs if 8 < program.length_ < 25)
    random = np.random.RandomState(0)
    theirs = [in_gplearn(parent, donor, random)[0] for _ in range(DRAWS)]
    first = np.zeros(DRAWS, np.int64)
    cuts, seeds = random.random(DRAWS), np.random.PCG64(0).random_raw(DRAWS)
    matings = Matings(first + operator, first, first + 1, cuts, seeds)
    elders = Population.of(from_gplearn(parent), from_gplearn(donor))
    assert_alike(breed(grammar, elders, matings), theirs)


def test_trees_larger_than_the_first_guess_of_memory():
    grammar = Grammar.of(["add"], 1, None, (12, 12), 1, 0)
    assert set(founders(grammar, 5, np.random.default_rng(0)).lengths) == {2**13 - 1}


def test_programs_hold_formulas():
    formula = Formula.parse("add(X7, mul(-594.081, cbrt(0.5)))")
    assert Population.of(Formula.parse("X0"), formula).formula(1) == formula


@pytest.mark.parametrize("size", [1, 4, 30])
def test_drawn_ranks_pick_the_winners_of_real_tournaments_even_among_ties(size):
    random = np.random.default_rng(0)
    fitness = random.permutation(np.arange(40) // 3).astype(float)
    entrants = random.integers(len(fitness), size=(20_000, size))
    winners = entrants[np.arange(len(entrants)), fitness[entrants].argmin(axis=1)]
    shares = 0.4, 0.3, 0.0, 0.1
    matings = Tournaments.draw(random, len(fitness), size, len(winners), shares).decide(fitness)
    assert_same_distribution(matings.parents, winners)
    assert_same_distribution(matings.donors[matings.operators == Operator.CROSSOVER], winners)
    assert np.bincount(matings.operators) / len(winners) == pytest.approx([*shares, 0.2], abs=0.015)
