"""All that is kept of a version of the fleet's model: the model itself, and its evidence."""

from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.errors import WearhouseError
from wearhouse.hazard import schemas
from wearhouse.hazard.benchmark import correct_for_cuts, with_prior
from wearhouse.hazard.cross_fitting import cross_fit
from wearhouse.hazard.importance import rank_inputs
from wearhouse.hazard.model import Model
from wearhouse.hazard.norms import learn_norms
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.reviews import score_reviews
from wearhouse.hazard.scales import estimate_scales
from wearhouse.hazard.training import FINAL, RESERVE, obstacle_to_training

_OF_ALL_DATA, _OF_THE_FORWARD_TEST = pc.field("cutoff") == 0, pc.field("cutoff") == 1


def train_version(
    fleet: Fleet, points: pa.Table, reviews: pa.Table, validation: pa.Table
) -> tuple[pa.Table, dict[str, pa.Table]]:
    """Train the model. Return it as a table, and the other tables to keep with it.

    Among those is the holdout model. It was fitted without the reserved assets, and so can be
    tested on them.
    """
    settings, learned = fleet.settings.fleet, points.filter(_OF_ALL_DATA)
    if obstacle := obstacle_to_training(learned, settings.horizons[-1]):
        raise WearhouseError(obstacle)
    fitted = cross_fit(fleet, learned, reviews.filter(_OF_ALL_DATA))
    by_fold, held_out = correct_for_cuts(fitted, learned, settings)
    norms = learn_norms(fleet, learned, by_fold[FINAL].trees, fitted.meters)
    model = replace(by_fold[FINAL], norms=norms, scales=estimate_scales(fleet))

    scored, earlier = [fitted.reviews], points.filter(_OF_THE_FORWARD_TEST)
    if not obstacle_to_training(earlier, settings.horizons[-1]):
        scored.append(cross_fit(fleet, earlier, reviews.filter(_OF_THE_FORWARD_TEST)).reviews)
    return with_prior(model, fleet, validation).as_table(), {
        "held_out": held_out,
        "reviews": pa.concat_tables(scored),
        "importance": rank_inputs(fleet, model.trees),
        # With no reserved asset yet, the model itself has seen none.
        "holdout_model": by_fold.get(RESERVE, by_fold[FINAL]).as_table(),
    }


def trial_reviews(fleet: Fleet, own: pa.Table, champions: pa.Table, holdout: pa.Table) -> pa.Table:
    """Return the candidate's and the champion's reviews, to compare on the reserved assets.

    `holdout` is the champion's holdout model, which scores the candidate's reviews of those assets.
    Each side's other reviews set its limit.
    """
    own, is_reserved = own.filter(_OF_ALL_DATA), pc.field("fold") == RESERVE
    rescored = score_reviews(fleet, own.filter(is_reserved), Model.from_table(holdout))
    champions = pa.concat_tables([champions.filter(_OF_ALL_DATA & ~is_reserved), rescored])
    return pa.concat_tables(
        pa.table([*side.columns, pa.repeat(is_champion, len(side))], schema=schemas.TRIAL)
        for side, is_champion in ((own, False), (champions, True))
    )
