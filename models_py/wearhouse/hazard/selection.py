"""Pick the features worth computing for every row, from all candidates on a sample of rows."""

from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

from wearhouse.hazard.boosting import Inputs, repeatable_parameters
from wearhouse.hazard.survival import Outcomes
from wearhouse.helpers.arrays import Floats
from wearhouse.settings.root import Settings

_SAMPLE_CELLS = 40_000_000
_SAMPLE_ROWS = 20_000
_SCREEN = {
    "objective": "cross_entropy",
    "learning_rate": 0.15,
    "num_leaves": 12,
    "max_bin": 15,
    "bin_construct_sample_cnt": 1500,
    "enable_bundle": False,
    "feature_fraction": 0.2,
}
_ROUNDS = 50


def screening_rows(outcomes: Outcomes, candidates: int, settings: Settings) -> NDArray[np.int64]:
    """Sample the rows on which to compare the candidates, balanced by nearness of a repair."""
    rows = min(_SAMPLE_ROWS, _SAMPLE_CELLS // candidates)
    return balanced_rows(np.ceil(_urgency(outcomes, settings)).astype(int), rows, settings.seed)


def best_columns(values: Inputs, outcomes: Outcomes, settings: Settings) -> list[int]:
    """Return the `max_features` columns with the most gain in a quick LightGBM fit."""
    booster = lightgbm.train(
        repeatable_parameters(settings) | _SCREEN,
        lightgbm.Dataset(
            values, _urgency(outcomes, settings), weight=outcomes.weight / outcomes.weight.mean()
        ),
        _ROUNDS,
    )
    ranked = np.argsort(-booster.feature_importance("gain"), kind="stable")
    return sorted(ranked[: settings.fleet.max_features].tolist())


def balanced_rows(classes: NDArray[Any], rows: int, seed: int) -> NDArray[np.int64]:
    """Sample row positions at random, up to half from class 0 and half from the others."""
    random = np.random.default_rng(seed)
    groups = np.flatnonzero(classes > 0), np.flatnonzero(classes == 0)
    return np.concatenate([random.permutation(group)[: rows // 2] for group in groups])


def _urgency(outcomes: Outcomes, settings: Settings) -> Floats:
    """One at the repair, falling to zero at the cap: what both models need to see coming."""
    return outcomes.was_repaired * (1 - outcomes.time_left / settings.fleet.life_cap).clip(0, 1)
