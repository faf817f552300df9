"""Assets' attributes as numbers that a tree can split on, learned from training assets alone."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

# A rarer value would stand for particular assets, as an id does.
_FEWEST_ASSETS_PER_VALUE = 10


@dataclass(frozen=True)
class Attribute:
    """An attribute that the trees use, with the categories that are common enough."""

    column: str
    categories: list[str] | None
    """None for an attribute that is a number."""


def learn_attributes(
    assets: pa.Table, points: pa.Table, input_columns: pa.Table
) -> list[Attribute]:
    """Choose the attributes and categories to use, by their values at the training points."""
    usable = input_columns.filter((pc.field("kind") == "attribute") & ~pc.field("is_id"))
    states, rows = _states_at(assets, points)
    training, attributes = states.take(np.unique(rows)), []
    for column in usable.sort_by("number")["column_name"].to_pylist():
        if pa.types.is_floating(training[column].type):
            attributes.append(Attribute(column, None))
            continue
        once_each = training.group_by(["asset_id", column]).aggregate([])
        counts = Counter(once_each[column].drop_null().to_pylist())
        if common := sorted(text for text, n in counts.items() if n >= _FEWEST_ASSETS_PER_VALUE):
            attributes.append(Attribute(column, common))
    return attributes


def encode_attributes(
    attributes: list[Attribute], assets: pa.Table, points: pa.Table
) -> NDArray[np.float32]:
    """Return a [point, attribute] matrix of the values in force. Missing or rare is NaN."""
    states, rows = _states_at(assets, points)
    encoded = np.empty((len(states), len(attributes)), np.float32)
    for position, attribute in enumerate(attributes):
        values = states[attribute.column]
        if attribute.categories is None:
            encoded[:, position] = values.to_numpy()
        else:
            encoded[:, position] = pc.index_in(values, pa.array(attribute.categories)).to_numpy()
    return encoded[rows]


def _states_at(assets: pa.Table, points: pa.Table) -> tuple[pa.Table, NDArray[np.int64]]:
    """Return every set of values that assets have had, and the row in force at each point."""
    places = pc.index_in(points["asset_id"], assets["asset_id"]).to_numpy().astype(np.int64)
    histories = assets["attribute_changes"].combine_chunks()
    if not len(histories.flatten()):
        return assets, places
    owners = histories.value_parent_indices().to_numpy().astype(np.int64)
    changes = pa.Table.from_struct_array(histories.flatten())
    changes = changes.append_column("asset_id", assets["asset_id"].take(owners))
    names = [name for name in changes.column_names if name != "readout_number"]
    # An asset without changes has only its own row, which holds from before its first readout.
    starts = np.r_[
        np.arange(len(assets)) << 32, (owners << 32) + changes["readout_number"].to_numpy()
    ]
    order = np.argsort(starts, kind="stable")
    wanted = (places << 32) + points["readout_number"].to_numpy()
    rows = order[np.searchsorted(starts[order], wanted, "right") - 1]
    return pa.concat_tables([assets.select(names), changes.select(names)]), rows
