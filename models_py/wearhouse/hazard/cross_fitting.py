"""Train a model, with a model for each fold that stands in for it on the assets left out."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.hazard.calibration import CalibrationFit
from wearhouse.hazard.model import Model
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.reviews import HAS_READOUT, distinct_points, score_reviews, with_readings
from wearhouse.hazard.signals import Signal
from wearhouse.hazard.survival import Outcomes, count_lives
from wearhouse.hazard.training import FINAL, train_trees
from wearhouse.hazard.trees import Outputs

_OUTCOME = ["asset_id", "readout_number", "fold", "time_left", "was_repaired"]


@dataclass(frozen=True)
class CrossFit:
    """The models of a cross-fit, and their scores on the assets that they left out."""

    by_fold: dict[int, Model]
    """The model of `FINAL` has learned from every asset."""
    out_of_fold: Outputs
    """For each training point."""
    reviews: pa.Table
    """Scored out of fold, or by the final model where they come after all that it has seen."""
    meters: list[Signal]


def cross_fit(fleet: Fleet, points: pa.Table, reviews: pa.Table) -> CrossFit:
    """Train on one cutoff's rows of `int_training_points`, and score its rows of `int_reviews`."""
    settings, earlier = fleet.settings, reviews.filter(~pc.field("is_later"))
    held = earlier.filter(HAS_READOUT)
    only_scored = held.select(_OUTCOME).append_column("weight", pa.array(np.zeros(len(held))))
    scored, places = distinct_points(
        pa.concat_tables([points, only_scored], promote_options="permissive")
    )
    training = train_trees(fleet, scored)
    outputs, at_reviews = training.out_of_fold[places], len(points) + np.arange(len(held))

    # Reviews of an asset that had gone quiet teach what such a silence means.
    quiet_for = np.r_[np.zeros(len(points)), held["quiet_for"].to_numpy()]
    time_left = held["time_left"].to_numpy() + settings.fleet.notice
    is_quiet = (quiet_for[at_reviews] > 0) & (time_left > 0)
    outcomes = Outcomes(
        np.r_[points["time_left"].to_numpy(), time_left],
        np.r_[points["was_repaired"].to_numpy(), held["was_repaired"].to_numpy()],
        np.r_[points["weight"].to_numpy(), held["stands_for"].to_numpy() * is_quiet],
    )
    rows, folds = outcomes.weight > 0, scored["fold"].to_numpy()[places]
    failures = count_lives(points.filter(points["was_repaired"]))
    calibration = CalibrationFit(outputs[rows], quiet_for[rows], outcomes[rows], failures, settings)

    out_of_fold = outputs[: len(points)]
    new_life = _usual_start(points, out_of_fold)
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


def _usual_start(points: pa.Table, outputs: Outputs) -> list[float]:
    """The median outputs at the start of a life; after a renewal, if any was seen."""
    number, life = points["number_in_life"].to_numpy(), points["life"].to_numpy()
    among = life >= min(2, life.max())
    first = outputs[among & (number == number[among].min())]
    return np.median(first.values, axis=0).tolist()
