"""Fit each grid's best point on all training windows; calibrate and stack on out-of-fold scores."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from wearhouse.helpers.arrays import list_column
from wearhouse.studies.cost_comparison import schemas
from wearhouse.studies.cost_comparison.datasets import BULKY
from wearhouse.studies.cost_comparison.fitting import Fit, complete_fits
from wearhouse.studies.cost_comparison.study import Study

Planned = dict[str, Any]
# Trees and neighbours give probabilities of exactly zero.
_SMALLEST_PROBABILITY = 1e-3


def score_best(study: Study, importances: pa.Table, best: pa.Table) -> pa.Table:
    """Fit, calibrate and stack the best grid points. Return their class probabilities.

    There is a row for each model and scoring point, or one with the reason that it has none.
    """
    chosen = best.sort_by("algorithm").to_pylist()
    complete_fits(study, importances, [Fit.of(planned, 0) for planned in chosen])
    study.store.discard(BULKY)

    parts, members = [schemas.SCORES.empty_table()], defaultdict(list)
    for planned in chosen:
        result = study.store[Fit.of(planned, 0).key]
        if "reason" in result:
            parts.append(pa.Table.from_pylist([planned | result], schemas.SCORES))
            continue
        is_by_asset = planned["protocol"] == "held_out"
        calibrated = _calibrated(study, [planned]) if is_by_asset else None
        parts.append(_rows(study, planned | result, result["probabilities"], calibrated))
        if calibrated is not None:
            members[planned["strategy"]].append(planned)
    for strategy, stacked in members.items():
        if len(stacked) > 1:
            name = {"protocol": "held_out", "strategy": strategy, "algorithm": "stacking"}
            parts.append(_rows(study, name, None, _calibrated(study, stacked)))
    return pa.concat_tables(parts)


def _calibrated(study: Study, members: Sequence[Planned]) -> NDArray[np.float64] | None:
    """Multinomial regression on the members' log-probabilities at the cuts of unseen assets.

    The cuts have the fleet's real class mix, so this also undoes resampling and weights.
    """

    def inputs(fold: int) -> NDArray[np.float64]:
        scores = [study.store[Fit.of(member, fold).key]["probabilities"] for member in members]
        return np.log(np.hstack(scores).astype(float) + _SMALLEST_PROBABILITY)

    folds = range(1, study.comparison.folds + 1)
    actual = np.concatenate([study.store[Fit.of(members[0], f).key]["actual"] for f in folds])
    if len(np.unique(actual)) < 2:
        return None
    regression = make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000))
    with threadpool_limits(1):
        regression.fit(np.vstack([inputs(fold) for fold in folds]), actual)
        predicted = regression.predict_proba(inputs(0))
    probabilities = np.zeros((len(predicted), study.settings.fleet.class_count))
    probabilities[:, regression.classes_] = predicted
    return probabilities


def _rows(
    study: Study, model: Planned, own: NDArray[Any] | None, calibrated: NDArray[Any] | None
) -> pa.Table:
    points = study.windows.take(study.scored_rows(0))
    columns = {
        "asset_id": points["asset_id"],
        "readout_number": points["readout_number"],
        "own_probabilities": None if own is None else list_column(own),
        "probabilities": None if calibrated is None else list_column(calibrated),
    }
    arrays = [
        pa.repeat(pa.scalar(model.get(field.name), field.type), len(points))
        if field.name not in columns
        else columns[field.name] or pa.nulls(len(points), field.type)
        for field in schemas.SCORES
    ]
    return pa.table(arrays, schemas.SCORES.names).cast(schemas.SCORES)
