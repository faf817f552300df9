"""Score past reviews: what a model's curves would have said at each."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.hazard import schemas
from wearhouse.hazard.model import Model, read_off
from wearhouse.hazard.prepared_fleet import Fleet
from wearhouse.hazard.trees import Outputs
from wearhouse.settings.root import Settings

_KEYS = ["asset_id", "readout_number"]
_REVIEWS_AT_ONCE = 100_000
HAS_READOUT = pc.field("readout_number").is_valid()
"""False in the row for the time before a life's first review."""


def score_reviews(fleet: Fleet, reviews: pa.Table, model: Model) -> pa.Table:
    """Score the reviews with a model. A readout is scored once for all its reviews."""
    points, places = distinct_points(reviews.filter(HAS_READOUT))
    outputs = model.outputs(fleet, points) if len(points) else Outputs.zeros(0, fleet.settings)
    return with_readings(reviews, outputs[places], model, fleet.settings)


def with_readings(
    reviews: pa.Table, outputs: Outputs, model: Model, settings: Settings
) -> pa.Table:
    """Add what is read off each review's curve. `outputs` are of those with a readout."""
    reviews = reviews.select(schemas.REVIEW.names).cast(schemas.REVIEW)
    held = reviews.filter(HAS_READOUT)

    def read(start: int) -> pa.Table:
        rows = slice(start, start + _REVIEWS_AT_ONCE)
        readings = read_off(model.curves(outputs[rows], held[rows], settings.fleet), settings.fleet)
        return pa.table([*held[rows].columns, *readings.columns], schema=schemas.REVIEWS)

    parts = [schemas.REVIEWS.empty_table(), reviews.filter(~HAS_READOUT)]
    parts += map(read, range(0, len(held), _REVIEWS_AT_ONCE))
    return pa.concat_tables(parts, promote_options="default")


def distinct_points(rows: pa.Table) -> tuple[pa.Table, NDArray[np.intp]]:
    """Return the first row of each scoring point, and each row's place among those."""
    places = rows.select(_KEYS).to_pandas().groupby(_KEYS, sort=False).ngroup().to_numpy()
    return rows.take(np.unique(places, return_index=True)[1]), places
