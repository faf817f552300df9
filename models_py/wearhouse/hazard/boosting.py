"""The two LightGBM models: the hazard between horizons, and the time to failure."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from wearhouse.hazard.failure_time import CensoredLoss
from wearhouse.hazard.survival import Outcomes
from wearhouse.helpers.arrays import Flags
from wearhouse.settings.root import Settings

Inputs = NDArray[np.float32]
Rows = tuple[Inputs, Outcomes]

_TREES = {
    "num_leaves": 8,
    "lambda_l2": 10,
    "bagging_freq": 1,
    "max_bin": 63,
    "bin_construct_sample_cnt": 10_000,
    "enable_bundle": False,
}
HAZARD_TREES = _TREES | {
    "learning_rate": 0.1,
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
_TAMING_ROWS = 5000


@dataclass(frozen=True)
class Taming:
    """An arcsinh transform of each input, so that linear leaves do not run wild on outliers."""

    centres: list[float]
    spreads: list[float]
    """0 for a category, which is left as it is."""

    @classmethod
    def fit(cls, inputs: Inputs, categorical: list[int]) -> "Taming":
        """Estimate each input's median and robust spread from a sample of the rows."""
        sample = np.ma.masked_invalid(inputs[:: len(inputs) // _TAMING_ROWS + 1].astype(float))
        centres = np.ma.median(sample, axis=0).filled(0)
        distances = np.ma.masked_equal(abs(sample - centres), 0)
        spreads = 3 * np.ma.median(distances, axis=0).filled(1)
        spreads[categorical] = 0
        return cls(centres.tolist(), spreads.tolist())

    def of(self, inputs: Inputs) -> Inputs:
        """Return the inputs centred, scaled and with their tails drawn in."""
        centres, spreads = np.array([self.centres, self.spreads])
        tamed = np.arcsinh((inputs - centres) / np.where(spreads, spreads, 1))
        return np.where(spreads, tamed, inputs).astype(np.float32)


def repeatable_parameters(settings: Settings) -> dict[str, Any]:
    """Return the LightGBM parameters that make a fit deterministic, on one thread.

    With more, OpenMP's waiting makes LightGBM fifty times slower on a busy machine.
    """
    return {
        "seed": settings.seed,
        "num_threads": 1,
        "deterministic": True,
        "force_col_wise": True,
        "verbosity": -1,
    }


def boost_hazards(
    training: Rows, left_out: Rows | None, rounds: int, categorical: list[int], settings: Settings
) -> lightgbm.Booster:
    """Fit the log-odds of a repair in each interval, given survival until then."""
    ends, parameters = settings.fleet.interval_ends, HAZARD_TREES | {"objective": "cross_entropy"}
    data = _dataset(*_hazard_rows(*training, ends), categorical_feature=categorical)
    rows = left_out and _hazard_rows(*left_out, ends)
    watched = _dataset(*rows, reference=data) if rows and len(rows[0]) else None
    return _boost(parameters, data, watched, rounds, settings)


def boost_life(
    training: Rows, left_out: Rows | None, rounds: int, categorical: list[int], settings: Settings
) -> tuple[lightgbm.Booster, float]:
    """Fit the log time to failure. Return the trees, and the constant to add to them."""
    loss = CensoredLoss(training[1], settings.fleet)
    start = loss.best_constant()
    data = lightgbm.Dataset(training[0], categorical_feature=categorical)
    parameters = LIFE_TREES | {
        "objective": lambda added, _: loss.slopes(start + added),
        "metric": "None",
        # With its own objective, LightGBM refuses data in which it filtered out every feature.
        "feature_pre_filter": False,
    }
    if left_out is None:
        return _boost(parameters, data, None, rounds, settings), start
    watched_loss = CensoredLoss(left_out[1], settings.fleet, loss.spread)
    booster = _boost(
        parameters,
        data,
        lightgbm.Dataset(left_out[0], reference=data),
        rounds,
        settings,
        feval=lambda added, _: ("loss", watched_loss.mean(start + added), False),
    )
    return booster, start


def in_interval(inputs: Inputs, interval: Any) -> Inputs:
    """Append the number of a hazard interval to the inputs, as their last column."""
    return np.column_stack([inputs, np.broadcast_to(interval, len(inputs)).astype(np.float32)])


def predict(booster: lightgbm.Booster, inputs: Inputs, threads: int, **options: Any) -> Any:
    """Predict with a booster, sharing the rows among `threads`."""
    parts = np.array_split(inputs, min(threads, len(inputs)))
    with ThreadPoolExecutor(threads) as pool:
        answers = pool.map(partial(booster.predict, num_threads=1, **options), parts)
        return np.concatenate(list(answers))


def _hazard_rows(
    inputs: Inputs, outcomes: Outcomes, ends: list[float]
) -> tuple[Inputs, Flags, NDArray[np.float64]]:
    """Inputs, targets and weights for each readout and known interval, which is the last input.

    A readout with no repair in sight takes one interval in turn, weighted to stand for them all.
    """
    is_known, is_repair = outcomes.by_interval(ends)
    count, is_near = len(ends), is_repair.sum(axis=1) > 0
    is_its_turn = np.arange(len(inputs))[:, None] % count == np.arange(count)
    readout, interval = np.nonzero(is_known & (is_near[:, None] | is_its_turn))
    weight = (outcomes.weight * np.where(is_near, 1, count))[readout]
    return in_interval(inputs[readout], interval), is_repair[readout, interval], weight


def _dataset(
    inputs: Inputs, targets: Flags, weight: NDArray[np.float64], **options: Any
) -> lightgbm.Dataset:
    return lightgbm.Dataset(inputs, targets, weight=weight / weight.mean(), **options)


def _boost(
    parameters: dict[str, Any],
    data: lightgbm.Dataset,
    watched: lightgbm.Dataset | None,
    rounds: int,
    settings: Settings,
    **options: Any,
) -> lightgbm.Booster:
    """Train a booster, with early stopping on the `watched` rows if there are any."""
    return lightgbm.train(
        parameters | repeatable_parameters(settings),
        data,
        rounds,
        valid_sets=[watched] if watched else [],
        callbacks=[lightgbm.early_stopping(_PATIENCE, verbose=False)] if watched else [],
        **options,
    )
