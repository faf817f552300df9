"""The two LightGBM models: the hazard in each interval between horizons, and remaining life."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from wearhouse.fleet.survival import Outcomes
from wearhouse.settings.root import Settings

Inputs = NDArray[np.float32]
Rows = tuple[Inputs, NDArray[Any], NDArray[np.float64]]
"""Inputs, targets and weights."""

_TREES = {
    "num_leaves": 8,
    "lambda_l2": 10,
    "bagging_freq": 1,
    "max_bin": 63,
    "bin_construct_sample_cnt": 10_000,
    "enable_bundle": False,
}
HAZARD_TREES = _TREES | {
    "learning_rate": 0.07,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.3,
    "bagging_fraction": 0.8,
}
LIFE_TREES = _TREES | {
    "learning_rate": 0.05,
    "min_data_in_leaf": 150,
    "feature_fraction": 0.5,
    "bagging_fraction": 0.5,
    # Random thresholds and a line in each leaf follow gradual wear better than steps do.
    "extra_trees": True,
    "linear_tree": True,
    "linear_lambda": 10,
}
MOST_ROUNDS = 600
_PATIENCE = 30


def repeatable_parameters(settings: Settings) -> dict[str, Any]:
    """One thread each: OpenMP's waiting makes LightGBM fifty times slower on a busy machine."""
    return {
        "seed": settings.seed,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }


def hazard_rows(inputs: Inputs, outcomes: Outcomes, settings: Settings) -> Rows:
    """A row for each readout and known interval, with the interval as its last input.

    A readout with no repair in sight takes one interval in turn, weighted to stand for them all.
    """
    is_known, is_repair = outcomes.by_interval(settings.fleet.horizons)
    count, is_near = is_known.shape[1], is_repair.sum(axis=1) > 0
    is_its_turn = np.arange(len(inputs))[:, None] % count == np.arange(count)
    readout, interval = np.nonzero(is_known & (is_near[:, None] | is_its_turn))
    weight = (outcomes.weight * np.where(is_near, 1, count))[readout]
    return in_interval(inputs[readout], interval), is_repair[readout, interval], weight


def life_rows(inputs: Inputs, outcomes: Outcomes, settings: Settings) -> Rows:
    """Remaining life as a share of its cap."""
    cap = settings.fleet.life_cap
    return inputs, outcomes.completed_life(cap) / cap, outcomes.weight


def in_interval(inputs: Inputs, interval: Any) -> Inputs:
    return np.column_stack([inputs, np.broadcast_to(interval, len(inputs)).astype(np.float32)])


def predict(booster: lightgbm.Booster, inputs: Inputs, threads: int, **options: Any) -> Any:
    parts = np.array_split(inputs, min(threads, len(inputs)))
    with ThreadPoolExecutor(threads) as pool:
        answers = pool.map(partial(booster.predict, num_threads=1, **options), parts)
        return np.concatenate(list(answers))


def boost(
    parameters: dict[str, Any],
    training: Rows,
    left_out: Rows | None,
    rounds: int,
    categorical: list[int],
    settings: Settings,
) -> lightgbm.Booster:
    """With rows left out, it stops where more trees no longer help on them."""

    def dataset(rows: Rows, **options: Any) -> lightgbm.Dataset:
        inputs, targets, weight = rows
        return lightgbm.Dataset(inputs, targets, weight=weight / weight.mean(), **options)

    data = dataset(training, categorical_feature=categorical)
    watched = [dataset(left_out, reference=data)] if left_out and len(left_out[0]) else []
    return lightgbm.train(
        parameters | repeatable_parameters(settings) | {"objective": "cross_entropy"},
        data,
        rounds,
        valid_sets=watched,
        callbacks=[lightgbm.early_stopping(_PATIENCE, verbose=False) for _ in watched],
    )
