"""What the model leans on overall."""

import pyarrow as pa

from wearhouse.hazard import schemas
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.trees import Trees


def rank_inputs(fleet: Fleet, trees: Trees) -> pa.Table:
    """Return each input's share of the split gain of each of the two boosters."""
    standardised = trees.conditions.gauges if trees.conditions else []
    unit = ", in standard deviations for its operating condition"
    measures = ["value"] * len(trees.attributes)
    measures += [own.in_words + unit * (own.series in standardised) for own in trees.features]
    gains = (booster.feature_importance("gain")[: len(measures)] for booster in trees.boosters)
    shares = [gain / (gain.sum() or 1) for gain in gains]
    return pa.table([trees.subjects(fleet), measures, *shares], schema=schemas.IMPORTANCE)
