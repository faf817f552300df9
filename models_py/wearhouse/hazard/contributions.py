"""LightGBM's own SHAP values, asked for once for each way through a tree and not for each row.

A tree's SHAP values depend only on which way a row goes at each of its splits. Small trees have few
such ways, so one row can answer for all that go alike.
"""

from collections.abc import Iterator
from typing import Any

import lightgbm
import numpy as np

from wearhouse.hazard.boosting import Inputs
from wearhouse.helpers.arrays import Floats

_WAYS_AT_A_SPLIT = 3
"""Left, right, or missing."""


class Contributions:
    """A fast way to a booster's exact SHAP values, for many rows."""

    def __init__(self, booster: lightgbm.Booster) -> None:
        self._text = booster.model_to_string()
        trees = booster.dump_model()["tree_info"]
        self._splits = [list(_splits_of(tree["tree_structure"])) for tree in trees]

    def of(self, inputs: Inputs) -> Floats:
        """Compute the SHAP values, as a [row, input] matrix."""
        # A booster remembers which trees it was last asked for, so threads cannot share one.
        booster = lightgbm.Booster(model_str=self._text)
        columns = np.ascontiguousarray(inputs.T, np.float64)
        missing, rows = np.isnan(columns).astype(np.uint16), np.arange(len(inputs))
        totals = np.zeros(columns.shape)
        for number, splits in enumerate(self._splits):
            ways = np.zeros(len(inputs), np.uint16)
            for split in splits:
                ways *= _WAYS_AT_A_SPLIT
                ways += _goes_left(split, columns[split["split_feature"]])
                ways += 2 * missing[split["split_feature"]]
            places = ways.astype(np.intp)
            example = np.full(_WAYS_AT_A_SPLIT ** len(splits), -1)
            example[places] = rows
            values = np.zeros((len(columns) + 1, len(example)))
            answers = booster.predict(
                inputs[example[example >= 0]], number, 1, pred_contrib=True, num_threads=1
            )
            values[:, example >= 0] = np.transpose(answers)
            for feature in sorted({split["split_feature"] for split in splits}):
                totals[feature] += values[feature].take(places)
        return totals.T


def _splits_of(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    if "split_feature" in node:
        yield node
        yield from _splits_of(node["left_child"])
        yield from _splits_of(node["right_child"])


def _goes_left(split: dict[str, Any], values: Floats) -> Any:
    if split["decision_type"] == "==":
        return np.isin(values, list(map(int, str(split["threshold"]).split("||"))))
    return values <= split["threshold"]
