"""The one-shot benchmark: class probabilities of an asset whose history is cut at one readout."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wearhouse.hazard import schemas
from wearhouse.hazard.cross_fitting import CrossFit
from wearhouse.hazard.cut_correction import CutCorrection, Prior
from wearhouse.hazard.model import Model, read_off
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.survival import Outcomes
from wearhouse.hazard.training import FINAL
from wearhouse.helpers.arrays import list_column, matrix
from wearhouse.settings.fleet import FleetSettings

# With fewer, the correction would be mostly noise.
_FEWEST_VALIDATION_REPAIRS = 10


def correct_for_cuts(
    fitted: CrossFit, points: pa.Table, fleet: FleetSettings
) -> tuple[dict[int, Model], pa.Table]:
    """Fit each fold's `CutCorrection`. Return the models and the out-of-fold scores."""
    folds, outputs = points["fold"].to_numpy(), fitted.out_of_fold
    left_out = {fold: folds == fold for fold in fitted.by_fold if fold != FINAL}
    readings = {
        fold: read_off(fitted.by_fold[fold].curves_at_readouts(outputs[rows], fleet), fleet)
        for fold, rows in left_out.items()
    }
    probabilities = np.empty((len(points), fleet.class_count))
    for fold, rows in left_out.items():
        probabilities[rows] = matrix(readings[fold]["probabilities"])

    models, parts = {}, []
    truths = Outcomes.of(points).capped_life(fleet.life_cap)
    for fold, model in fitted.by_fold.items():
        rest, own = folds != fold, folds == fold
        correction = CutCorrection.fit(
            probabilities[rest], outputs[rest], points.filter(rest), fleet
        )
        models[fold] = replace(model, cut_correction=correction)
        if fold != FINAL:
            corrected = correction.correct(probabilities[own], outputs[own])
            columns = points.filter(own).select(schemas.POINT.names).cast(schemas.POINT).columns
            columns += [list_column(corrected), *readings[fold].columns[1:]]
            columns += [readings[fold]["probabilities"], *(truth[own] for truth in truths)]
            parts.append(pa.table(columns, schema=schemas.HELD_OUT))
    return models, pa.concat_tables(parts)


def with_prior(model: Model, fleet: Fleet, validation: pa.Table) -> Model:
    """Fit a `Prior` to the labelled validation assets, if they have enough repairs."""
    classes = validation["actual_class"].to_numpy()
    is_enough = _FEWEST_VALIDATION_REPAIRS <= np.count_nonzero(classes) < len(classes)
    if not is_enough or "prior" in fleet.settings.fleet.leave_out:
        return model
    probabilities = matrix(score_cuts(fleet, validation, model)["probabilities"])
    return replace(model, prior=Prior.fit(probabilities, validation["age"].to_numpy(), classes))


def score_cuts(fleet: Fleet, points: pa.Table, model: Model) -> pa.Table:
    """Predict class probabilities and remaining life at points where histories were cut."""
    settings, outputs = fleet.settings.fleet, model.outputs(fleet, points)
    curves = model.curves_at_readouts(outputs, settings)
    probabilities = curves.class_probabilities(settings.horizons)
    if model.cut_correction:
        probabilities = model.cut_correction.correct(probabilities, outputs)
    if model.prior:
        probabilities = model.prior.correct(probabilities, points["age"].to_numpy())
    keys = points["asset_id"], points["readout_number"]
    life, _, _ = curves.remaining_life(settings.life_cap)
    return pa.table([*keys, list_column(probabilities), life], schema=schemas.BENCHMARK)
