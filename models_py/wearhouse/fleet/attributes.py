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
    column: str
    categories: list[str] | None
    """None for a number."""


def learn_attributes(training: pa.Table, input_columns: pa.Table) -> list[Attribute]:
    usable = input_columns.filter((pc.field("kind") == "attribute") & ~pc.field("is_id"))
    attributes = []
    for column in usable.sort_by("number")["column_name"].to_pylist():
        if pa.types.is_floating(training[column].type):
            attributes.append(Attribute(column, None))
            continue
        counts = Counter(training[column].drop_null().to_pylist())
        if common := sorted(text for text, n in counts.items() if n >= _FEWEST_ASSETS_PER_VALUE):
            attributes.append(Attribute(column, common))
    return attributes


def encode_attributes(
    attributes: list[Attribute], assets: pa.Table, asset_ids: pa.ChunkedArray
) -> NDArray[np.float32]:
    """[row, attribute] for each of `asset_ids`; a missing or rare value is NaN."""
    encoded = np.empty((len(assets), len(attributes)), np.float32)
    for position, attribute in enumerate(attributes):
        values = assets[attribute.column]
        if attribute.categories is None:
            encoded[:, position] = values.to_numpy()
        else:
            encoded[:, position] = pc.index_in(values, pa.array(attribute.categories)).to_numpy()
    return encoded[pc.index_in(asset_ids, assets["asset_id"]).to_numpy()]
