"""Pick the features worth computing for every row, from all candidates on a sample of rows."""

import lightgbm
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.errors import WearhouseError
from wearhouse.fleet.boosting import repeatable_parameters
from wearhouse.fleet.feature_set import candidate_features, describe_features
from wearhouse.fleet.windows import ReadBatches, window_features
from wearhouse.settings.root import Settings

_SAMPLE_CELLS = 50_000_000
_SAMPLE_ROWS = 40_000
_FEWEST_ASSETS = 3


def select_features(
    read: ReadBatches, moments: pa.Table, input_columns: pa.Table, settings: Settings
) -> pa.Table:
    if not settings.fleet.train:
        return describe_features([])
    _require_both_outcomes(moments, settings)
    candidates = candidate_features(input_columns, settings.fleet)
    if len(candidates) <= settings.fleet.max_features:
        return describe_features(candidates)

    moments = moments.sort_by([("asset_id", "ascending"), ("readout_number", "ascending")])
    rows = min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(candidates))
    sample = moments.take(balanced_rows(moments["actual_class"].to_numpy(), rows, settings.seed))
    weight = sample["weight"].to_numpy()
    booster = lightgbm.train(
        repeatable_parameters(settings)
        | {"objective": "binary", "num_leaves": 15, "max_bin": 31, "feature_fraction": 0.2},
        lightgbm.Dataset(
            window_features(read, sample, candidates, settings),
            sample["actual_class"].to_numpy() > 0,
            weight=weight / weight.mean(),
        ),
        num_boost_round=80,
    )
    ranked = np.argsort(-booster.feature_importance("gain"), kind="stable")
    return describe_features([candidates[i] for i in ranked[: settings.fleet.max_features]])


def balanced_rows(classes: NDArray[np.int64], rows: int, seed: int) -> NDArray[np.int64]:
    """Positions of a random sample, in which class 0 and the others each get up to half."""
    random = np.random.default_rng(seed)
    groups = np.flatnonzero(classes > 0), np.flatnonzero(classes == 0)
    return np.concatenate([random.permutation(group)[: rows // 2] for group in groups])


def _require_both_outcomes(moments: pa.Table, settings: Settings) -> None:
    horizon = f"{settings.fleet.horizons[-1]:g}"
    near_repair = pc.greater(moments["actual_class"], 0)
    repaired = pc.count_distinct(moments["asset_id"].filter(near_repair)).as_py()
    if repaired < _FEWEST_ASSETS:
        raise WearhouseError(
            f"{'Too few' if repaired else 'No'} failures to learn from: {repaired} training "
            f"assets have a readout within {horizon} of a repair, and it takes {_FEWEST_ASSETS}. "
            "Add history, lengthen fleet.horizons, or check that the outcomes mark the repairs."
        )
    if pc.all(near_repair).as_py():
        raise WearhouseError(
            f"No healthy readouts to learn from: none is known to lie more than {horizon} before "
            "a repair. Shorten fleet.horizons, which are in the unit of the time column."
        )
