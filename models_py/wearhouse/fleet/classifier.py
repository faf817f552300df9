"""Train LightGBM for class probabilities, keep it as text, and score with that text."""

import json
from dataclasses import asdict

import lightgbm
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wearhouse.arrays import list_column, matrix
from wearhouse.fleet.attributes import Attribute, encode_attributes, learn_attributes
from wearhouse.fleet.boosting import repeatable_parameters
from wearhouse.settings.fleet import DEFAULT_MODEL
from wearhouse.settings.root import Settings

_PARAMETERS = {
    "objective": "multiclass",
    "learning_rate": 0.06,
    "num_leaves": 8,
    "min_data_in_leaf": 50,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
}
_ROUNDS = 100
_MODEL = pa.schema(dict.fromkeys(("model", "trees", "attributes"), pa.string()))
_SCORES = pa.schema(
    {"model": pa.string(), "asset_id": pa.string(), "readout_number": pa.int64()}
    | {"probabilities": pa.large_list(pa.float64())}
)


def train(
    rows: pa.Table, assets: pa.Table, input_columns: pa.Table, settings: Settings
) -> pa.Table:
    if not len(rows):
        return _MODEL.empty_table()
    attributes = learn_attributes(assets, input_columns)
    weight = rows["weight"].to_numpy()
    data = lightgbm.Dataset(
        _inputs(rows, attributes, assets),
        rows["actual_class"].to_numpy(),
        weight=weight / weight.mean(),
        categorical_feature=[i for i, attribute in enumerate(attributes) if attribute.categories],
    )
    classes = {"num_class": settings.fleet.class_count}
    booster = lightgbm.train(_PARAMETERS | classes | repeatable_parameters(settings), data, _ROUNDS)
    return pa.table(
        {
            "model": [DEFAULT_MODEL],
            "trees": [booster.model_to_string()],
            "attributes": [json.dumps([asdict(attribute) for attribute in attributes])],
        },
        schema=_MODEL,
    )


def score(model: pa.Table, rows: pa.Table, assets: pa.Table, settings: Settings) -> pa.Table:
    if not len(rows):
        return _SCORES.empty_table()
    (stored,) = model.to_pylist()
    attributes = [Attribute(**fields) for fields in json.loads(stored["attributes"])]
    probabilities = lightgbm.Booster(model_str=stored["trees"]).predict(
        _inputs(rows, attributes, assets), num_threads=settings.thread_count
    )
    return pa.table(
        {
            "model": pa.repeat(stored["model"], len(rows)),
            "asset_id": rows["asset_id"],
            "readout_number": rows["readout_number"],
            "probabilities": list_column(np.asarray(probabilities)),
        },
        schema=_SCORES,
    )


def _inputs(rows: pa.Table, attributes: list[Attribute], assets: pa.Table) -> NDArray[np.float32]:
    return np.hstack(
        [encode_attributes(attributes, assets, rows["asset_id"]), matrix(rows["features"])]
    )
