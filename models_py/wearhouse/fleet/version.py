"""All that is kept of a version of the fleet's model: the model itself, and its evidence."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.errors import WearhouseError
from wearhouse.fleet import schemas
from wearhouse.fleet.benchmark import correct_for_cuts, with_prior
from wearhouse.fleet.cross_fitting import cross_fit
from wearhouse.fleet.fleet_data import Fleet
from wearhouse.fleet.importance import rank_inputs
from wearhouse.fleet.model import Model
from wearhouse.fleet.norms import learn_norms
from wearhouse.fleet.reviews import score_reviews
from wearhouse.fleet.scales import estimate_scales
from wearhouse.fleet.training import FINAL, RESERVE, obstacle_to_training

_OF_ALL_DATA, _OF_THE_FORWARD_TEST = pc.field("cutoff") == 0, pc.field("cutoff") == 1


def train_version(
    fleet: Fleet, moments: pa.Table, reviews: pa.Table, validation: pa.Table
) -> tuple[pa.Table, dict[str, pa.Table]]:
    """Train the model. Give it as a table, and the other tables to keep with it.

    Among those is the holdout model. It was fitted without the reserved assets, and so can be
    tested on them.
    """
    settings, learned = fleet.settings.fleet, moments.filter(_OF_ALL_DATA)
    if obstacle := obstacle_to_training(learned, settings.horizons[-1]):
        raise WearhouseError(obstacle)
    fitted = cross_fit(fleet, learned, reviews.filter(_OF_ALL_DATA))
    by_fold, held_out = correct_for_cuts(fitted, learned, settings)
    norms = learn_norms(fleet, learned, by_fold[FINAL].trees, fitted.meters)
    model = replace(by_fold[FINAL], norms=norms, scales=estimate_scales(fleet))

    scored, earlier = [fitted.reviews], moments.filter(_OF_THE_FORWARD_TEST)
    if not obstacle_to_training(earlier, settings.horizons[-1]):
        scored.append(cross_fit(fleet, earlier, reviews.filter(_OF_THE_FORWARD_TEST)).reviews)
    return with_prior(model, fleet, validation).as_table(), {
        "held_out": held_out,
        "reviews": pa.concat_tables(scored),
        "importance": rank_inputs(fleet, model.trees),
        # With no reserved asset yet, the model itself has seen none.
        "holdout_model": by_fold.get(RESERVE, by_fold[FINAL]).as_table(),
    }


def trial_reviews(fleet: Fleet, own: pa.Table, rivals: pa.Table, holdout: pa.Table) -> pa.Table:
    """A candidate's reviews and the deployed version's, with the same ones of the reserved assets.

    Each side's other reviews set its limit. `holdout` is the deployed version's holdout model.
    """
    own, is_reserved = own.filter(_OF_ALL_DATA), pc.field("fold") == RESERVE
    rescored = score_reviews(fleet, own.filter(is_reserved), Model.from_table(holdout))
    rivals = pa.concat_tables([rivals.filter(_OF_ALL_DATA & ~is_reserved), rescored])
    return pa.concat_tables(
        pa.table([*side.columns, pa.repeat(is_rival, len(side))], schema=schemas.TRIAL)
        for side, is_rival in ((own, False), (rivals, True))
    )
