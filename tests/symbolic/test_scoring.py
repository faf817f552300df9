"""The single-precision kernels, against double precision and gplearn's loss."""

import numba
import numpy as np
import pytest
from gplearn.fitness import log_loss as gplearn_log_loss
from gplearn.functions import sig1 as gplearn_sigmoid

from wearhouse.symbolic import blocks
from wearhouse.symbolic.breeding import Grammar
from wearhouse.symbolic.evolution import founders
from wearhouse.symbolic.formula import Formula
from wearhouse.symbolic.functions import FUNCTIONS
from wearhouse.symbolic.loss import LARGEST_LOSS, log_loss
from wearhouse.symbolic.programs import CODES, Population
from wearhouse.symbolic.scoring import Scorer


@numba.njit
def apply_to_blocks(code, memory):
    out, first, second = memory[0].ctypes.data, memory[1].ctypes.data, memory[2].ctypes.data
    for offset in range(0, 4 * memory.shape[1], blocks.BLOCK_BYTES):
        blocks.apply(code, out + offset, first + offset, second + offset)


def in_vectors(name, *arguments):
    memory = blocks.aligned(3, len(arguments[0]))
    memory[1 : 1 + len(arguments)] = arguments
    apply_to_blocks(CODES[name], memory)
    return memory[0]


def magnitudes(low, high, seed=0):
    random, size = np.random.default_rng(seed), 40 * blocks.BLOCK
    return np.float32(10 ** random.uniform(low, high, size) * random.choice([-1, 1], size))


def all_losses(scorer, population):
    candidates = scorer.candidates(population, np.arange(len(population), dtype=np.uint64))
    scorer.score_all(candidates)
    return candidates.losses


@pytest.mark.parametrize("name", FUNCTIONS)
def test_vector_functions_follow_numpy(name):
    is_periodic = name in ("sin", "cos", "tan")
    function = FUNCTIONS[name]
    arguments = [magnitudes(-12, 5 if is_periodic else 18, seed) for seed in range(function.arity)]
    arguments[-1][:3] = 0, 1, -1
    expected = function(*np.float64(arguments))
    np.testing.assert_allclose(in_vectors(name, *arguments), expected, 2e-6, 1e-7 * is_periodic)


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_large_angles_keep_their_phase_then_become_noise(name):
    large = magnitudes(5, 6.6)
    np.testing.assert_allclose(in_vectors(name, large), FUNCTIONS[name](large), atol=1e-5)
    noise = in_vectors(name, magnitudes(6.7, 38))
    assert abs(noise).max() < 1.00001
    assert (noise.mean(), noise.std()) == pytest.approx((0, 0.5**0.5), abs=0.02)
    assert np.isnan(in_vectors(name, np.resize([np.inf, -np.inf, np.nan], blocks.BLOCK))).all()


def test_row_losses_are_clipped_at_both_ends():
    scores = np.append(np.float64(magnitudes(-3, 3)), [np.inf, -np.inf])
    scorer = Scorer(scores[:, None], scores != scores, np.ones(len(scores)), len(scores))
    losses = scorer.row_losses(Population.of(Formula.parse("X0")), 0)
    np.testing.assert_allclose(losses, np.logaddexp(0, scores).clip(1e-15, LARGEST_LOSS), 5e-6)


def test_losses_follow_gplearns_within_each_programs_bag(noisy_law):
    X, y = noisy_law
    weights = np.random.default_rng(1).exponential(1e40, len(y))
    grammar = Grammar.of(list(FUNCTIONS), X.shape[1], (-3, 3), (1, 4), 0.5, 0)
    population = founders(grammar, 300, np.random.default_rng(0))
    scorer = Scorer(X, y == 1, weights, bag_size=1000)
    ours, doubles, theirs = all_losses(scorer, population), [], []
    for index in range(len(population)):
        scores = population.formula(index).evaluate(X)
        in_bag = weights * ~scorer.left_out(np.uint64(index))
        doubles.append(log_loss(scores, y == 1, in_bag))
        theirs.append(gplearn_log_loss(y, gplearn_sigmoid(scores), in_bag))
    # gplearn's 1 - p loses digits near the clip; a few programs magnify rounding, as tan(tan(x)).
    np.testing.assert_allclose(doubles, theirs, 1e-4)
    assert np.isclose(ours, doubles, 1e-5).mean() > 0.95
    np.testing.assert_allclose(ours, doubles, 0.05)


def test_bags_are_uniform_samples_of_the_right_size():
    scorer = Scorer(np.zeros((70, 1)), np.arange(70) < 9, np.ones(70), bag_size=49)
    left_out = np.array([scorer.left_out(seed) for seed in np.arange(4000, dtype=np.uint64)])
    assert set(left_out.sum(axis=1)) == {21}
    np.testing.assert_allclose(left_out.mean(axis=0), 0.3, atol=0.03)


def test_a_program_that_yields_nan_is_the_worst():
    X = np.array([[1e30], [1.0]])
    population = Population.of(*map(Formula.parse, ["sin(mul(X0, X0))", "mul(X0, X0)"]))
    losses = all_losses(Scorer(X, np.array([False, True]), np.ones(2), 2), population)
    assert losses == pytest.approx([np.inf, (LARGEST_LOSS + np.log1p(np.exp(-1))) / 2])
