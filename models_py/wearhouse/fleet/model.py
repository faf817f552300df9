"""The deployed model: train it, keep it as text, and score with that text."""

import json
from dataclasses import asdict, dataclass, replace

import numpy as np
import pyarrow as pa

from wearhouse.arrays import list_column, matrix
from wearhouse.fleet import schemas
from wearhouse.fleet.boosting import Inputs
from wearhouse.fleet.calibration import Calibration, Prior
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.scales import Scales, estimate_scales
from wearhouse.fleet.survival import Outcomes
from wearhouse.fleet.training import train_trees
from wearhouse.fleet.trees import Trees
from wearhouse.fleet.windows import Floats

# With fewer, the correction would be mostly noise.
_FEWEST_VALIDATION_REPAIRS = 10


@dataclass(frozen=True)
class Model:
    trees: Trees
    calibration: Calibration
    scales: Scales
    prior: Prior | None

    @classmethod
    def from_table(cls, table: pa.Table) -> "Model":
        (row,) = table.to_pylist()
        calibration, scales, prior = (
            json.loads(row[part] or "null") for part in ("calibration", "scales", "prior")
        )
        trees = Trees.from_text(row["trees"])
        return cls(trees, Calibration(**calibration), scales, prior and Prior(**prior))

    def as_table(self) -> pa.Table:
        row = {
            "trees": self.trees.as_text(),
            "calibration": json.dumps(asdict(self.calibration)),
            "scales": json.dumps(self.scales),
            "prior": self.prior and json.dumps(asdict(self.prior)),
        }
        return pa.Table.from_pylist([row], schemas.MODEL)


def train(fleet: Fleet, moments: pa.Table, validation: pa.Table) -> dict[str, pa.Table]:
    """The `model`, and `held_out` scores of the moments by models that never saw their assets.

    The one of those that left out the reserved assets is its `twin`, and stands for it in trials.
    """
    settings, outcomes = fleet.settings, Outcomes.of(moments)
    training = train_trees(fleet, moments)
    outputs, folds = training.out_of_fold, moments["fold"].to_numpy()

    def calibrate(rows: np.ndarray) -> Calibration:
        rows = rows & (outcomes.weight > 0)
        return Calibration.fit(outputs[rows], outcomes[rows], settings.fleet)

    held_out, truths = [], outcomes.capped_life(settings.fleet.life_cap)
    parts, reserved = {}, set(folds[moments["is_reserved"].to_numpy()])
    for fold in np.unique(folds):
        calibration, own = calibrate(folds != fold), outputs[folds == fold]
        scores = calibration.probabilities(own), calibration.lives(own, settings.fleet.life_cap)
        left_out = moments.filter(folds == fold)
        columns = _scores(left_out, *scores).columns
        columns += left_out.select(schemas.MOMENT.names).cast(schemas.MOMENT).columns
        columns += [truth[folds == fold] for truth in truths]
        held_out.append(pa.table(columns, schema=schemas.HELD_OUT))
        if fold in reserved:
            parts["twin"] = Model(training.by_fold[fold], calibration, {}, None).as_table()

    scales = estimate_scales(fleet)
    model = Model(training.trees, calibrate(folds > 0), scales, None)
    classes = validation["actual_class"].to_numpy()
    is_wanted = "prior" not in settings.fleet.leave_out
    if is_wanted and _FEWEST_VALIDATION_REPAIRS <= np.count_nonzero(classes) < len(classes):
        probabilities = matrix(score(fleet, validation, model.as_table())["probabilities"])
        ages = validation["age"].to_numpy()
        model = replace(model, prior=Prior.fit(probabilities, ages, classes))
    return parts | {"model": model.as_table(), "held_out": pa.concat_tables(held_out)}


def score(fleet: Fleet, moments: pa.Table, stored: pa.Table) -> pa.Table:
    model = Model.from_table(stored)
    return score_inputs(model, fleet, moments, model.trees.inputs(fleet, moments, model.scales))


def score_inputs(model: Model, fleet: Fleet, moments: pa.Table, inputs: Inputs) -> pa.Table:
    outputs = model.trees.outputs(inputs, fleet.settings)
    probabilities = model.calibration.probabilities(outputs)
    if model.prior:
        probabilities = model.prior.correct(probabilities, moments["age"].to_numpy())
    lives = model.calibration.lives(outputs, fleet.settings.fleet.life_cap)
    return _scores(moments, probabilities, lives)


def _scores(moments: pa.Table, probabilities: Floats, lives: tuple[Floats, ...]) -> pa.Table:
    keys = moments["asset_id"], moments["readout_number"]
    return pa.table([*keys, list_column(probabilities), *lives], schema=schemas.SCORES)
