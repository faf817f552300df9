"""Random draws from the paper's search ranges."""

from typing import Any

import numpy as np

from wearhouse.symbolic.functions import PAPER_FUNCTIONS

FOREST_GRID = {
    "n_estimators": [50, 100, 200, 300, 400, 500],
    "max_depth": [None, 10, 20, 30, 40, 50],
    "min_samples_split": [2, 5, 10],
    "min_samples_leaf": [1, 2, 4],
    "bootstrap": [True, False],
}


def draw_formula_parameters(seed: int) -> dict[str, Any]:
    """Draw the hyperparameters of one search from the ranges in the paper's Table 3.

    As printed, its probabilities can sum to more than 1; Tables 6 and 7 imply this reading.
    """
    random = np.random.default_rng(seed)

    def whole(low: int, high: int) -> int:
        return int(random.integers(low, high + 1))

    subtree = random.uniform(0.95, 1)
    # A hair under the rest, so that rounding cannot carry the sum past 1.
    crossover, hoist, point = ((1 - subtree - 1e-12) * random.dirichlet([1, 1, 1])).tolist()
    return {
        "population_size": whole(500, 1000),
        "generations": whole(50, 100),
        "init_depth": (whole(3, 7), whole(12, 18)),
        "tournament_size": whole(250, 500),
        "stopping_criteria": random.uniform(1e-6, 1e-3),
        "p_crossover": crossover,
        "p_subtree_mutation": subtree,
        "p_hoist_mutation": hoist,
        "p_point_mutation": point,
        "max_samples": random.uniform(0.99, 1),
        "parsimony_coefficient": random.uniform(1e-4, 1e-3),
        "const_range": (random.uniform(-1000, 0), random.uniform(0, 1000)),
        "function_set": PAPER_FUNCTIONS,
    }


def as_numbers(parameters: dict[str, Any]) -> dict[str, float]:
    """Return the numeric parameters as floats, with a range as its two ends."""
    flat: dict[str, Any] = {}
    for name, value in parameters.items():
        is_range = isinstance(value, tuple) and len(value) == 2
        flat |= {f"{name}_low": value[0], f"{name}_high": value[1]} if is_range else {name: value}
    return {name: float(value) for name, value in flat.items() if isinstance(value, int | float)}
