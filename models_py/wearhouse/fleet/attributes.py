"""Assets' attributes as numbers that a tree can split on, learned from training assets alone."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wearhouse.loading.numbers import MISSING_SPELLINGS

# A rarer value would stand for particular assets, as an id does.
_FEWEST_ASSETS_PER_VALUE = 10


@dataclass(frozen=True)
class Attribute:
    column: str
    categories: list[str] | None
    """None for a number."""


def learn_attributes(assets: pa.Table) -> list[Attribute]:
    training = assets.filter(pc.field("split") == "train")
    attributes = []
    for column in training.column_names:
        if not column.startswith("attribute_"):
            continue
        counts = Counter(training[column].drop_null().to_pylist())
        numbers = _numbers(
            pd.Series([text for text in counts if text.lower() not in MISSING_SPELLINGS])
        )
        if len(numbers) and np.isfinite(numbers).all():
            is_serial_number = len(numbers) > 0.9 * counts.total() and (numbers % 1 == 0).all()
            if not is_serial_number:
                attributes.append(Attribute(column, None))
        elif common := sorted(text for text, n in counts.items() if n >= _FEWEST_ASSETS_PER_VALUE):
            attributes.append(Attribute(column, common))
    return attributes


def encode_attributes(
    attributes: list[Attribute], assets: pa.Table, asset_ids: pa.ChunkedArray
) -> NDArray[np.float32]:
    """[row, attribute] for each of `asset_ids`; a missing or rare value is NaN."""
    encoded = np.empty((len(assets), len(attributes)), np.float32)
    for position, attribute in enumerate(attributes):
        texts = assets[attribute.column]
        if attribute.categories is None:
            encoded[:, position] = _numbers(texts.to_pandas())
        else:
            encoded[:, position] = pc.index_in(texts, pa.array(attribute.categories)).to_numpy()
    return encoded[pc.index_in(asset_ids, assets["asset_id"]).to_numpy()]


def _numbers(texts: pd.Series) -> NDArray[np.float64]:
    return pd.to_numeric(texts, errors="coerce").to_numpy(np.float64, na_value=np.nan)
