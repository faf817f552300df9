"""Train a model, with a model for each fold that stands in for it on the assets left out."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.fleet.calibration import CalibrationFit
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.model import Model
from wearhouse.fleet.reviews import HAS_READOUT, distinct_moments, score_reviews, with_readings
from wearhouse.fleet.signals import Signal
from wearhouse.fleet.survival import Outcomes, count_lives
from wearhouse.fleet.training import FINAL, train_trees
from wearhouse.fleet.trees import Outputs

_OUTCOME = ["asset_id", "readout_number", "fold", "time_left", "was_repaired"]


@dataclass(frozen=True)
class CrossFit:
    by_fold: dict[int, Model]
    """The model of `FINAL` has learned from every asset."""
    out_of_fold: Outputs
    """For each training moment."""
    reviews: pa.Table
    """Scored out of fold, or by the final model where they come after all that it has seen."""
    meters: list[Signal]


def cross_fit(fleet: Fleet, moments: pa.Table, reviews: pa.Table) -> CrossFit:
    """Train on one cutoff's rows of `int_training_moments`, and score its rows of `int_reviews`."""
    settings, earlier = fleet.settings, reviews.filter(~pc.field("is_later"))
    held = earlier.filter(HAS_READOUT)
    only_scored = held.select(_OUTCOME).append_column("weight", pa.array(np.zeros(len(held))))
    scored, places = distinct_moments(
        pa.concat_tables([moments, only_scored], promote_options="permissive")
    )
    training = train_trees(fleet, scored)
    outputs, at_reviews = training.out_of_fold[places], len(moments) + np.arange(len(held))

    # Reviews of an asset that had gone quiet teach what such a silence means.
    quiet_for = np.r_[np.zeros(len(moments)), held["quiet_for"].to_numpy()]
    time_left = held["time_left"].to_numpy() + settings.fleet.notice
    is_quiet = (quiet_for[at_reviews] > 0) & (time_left > 0)
    outcomes = Outcomes(
        np.r_[moments["time_left"].to_numpy(), time_left],
        np.r_[moments["was_repaired"].to_numpy(), held["was_repaired"].to_numpy()],
        np.r_[moments["weight"].to_numpy(), held["stands_for"].to_numpy() * is_quiet],
    )
    rows, folds = outcomes.weight > 0, scored["fold"].to_numpy()[places]
    failures = count_lives(moments.filter(moments["was_repaired"]))
    calibration = CalibrationFit(outputs[rows], quiet_for[rows], outcomes[rows], failures, settings)

    out_of_fold = outputs[: len(moments)]
    new_life = _usual_start(moments, out_of_fold)
    by_fold, parts = {}, []
    for fold, trees in sorted(training.by_fold.items()):
        by_fold[fold] = model = Model(trees, calibration.fit(folds[rows] != fold), new_life)
        if fold == FINAL:
            parts.append(score_reviews(fleet, reviews.filter(reviews["is_later"]), model))
        else:
            own = outputs[at_reviews[folds[at_reviews] == fold]]
            parts.append(
                with_readings(earlier.filter(pc.field("fold") == fold), own, model, settings)
            )
    return CrossFit(by_fold, out_of_fold, pa.concat_tables(parts), training.meters)


def _usual_start(moments: pa.Table, outputs: Outputs) -> list[float]:
    """The median outputs at the start of a life; after a renewal, if any was seen."""
    number, life = moments["number_in_life"].to_numpy(), moments["life"].to_numpy()
    among = life >= min(2, life.max())
    first = outputs[among & (number == number[among].min())]
    return np.median(first.values, axis=0).tolist()
