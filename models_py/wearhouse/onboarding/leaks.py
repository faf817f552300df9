"""Spot, by its values, a column that was written with the outcome in hand."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wearhouse.onboarding.histories import History
from wearhouse.onboarding.sampling import Column

GIVES_AWAY = "gives the outcome away"
# With fewer, an honest signal may fit by chance.
_FEWEST_FAILURES = 5
_FEWEST_ROWS_PER_VALUE = 10


def foretells_failure(history: History) -> bool:
    """Return whether a column counts down to each failure, or marks the time before it."""
    ahead = history.rows.dropna()
    if len(ahead.drop_duplicates(["asset", "next_failure"])) < _FEWEST_FAILURES:
        return False
    left = history.rows["next_failure"] - history.rows["time"]
    return _counts_down(history, left) or _marks_the_end(history, left)


def _counts_down(history: History, left: pd.Series) -> bool:
    """Whether it follows the time to, or of, the failure. Far from one it may be capped."""
    is_near = (left <= left.quantile(0.3)) & history.values.notna()
    values = history.values[is_near]
    if history.rows["asset"][is_near].nunique() < _FEWEST_FAILURES or values.nunique() < 3:
        return False
    if (values == history.rows["next_failure"][is_near]).all():
        return True
    return left[is_near].nunique() > 2 and abs(np.corrcoef(values, left[is_near])[0, 1]) > 0.995


def _marks_the_end(history: History, left: pd.Series) -> bool:
    """Whether it leaves its usual value only at, or for a fixed span before, each failure."""
    codes = history.cells.factorize(use_na_sentinel=False)[0]
    usual = codes[left.fillna(np.inf).to_numpy().argmax()]
    marked = left[codes != usual]
    if not _FEWEST_FAILURES <= len(marked) < 0.8 * len(left) or marked.isna().any():
        return False
    return bool(marked.max() == 0 or len(marked) >= 0.98 * (left <= marked.max()).sum())


def restating_targets(columns: Sequence[Column], targets: Sequence[Column]) -> list[Column]:
    """Find the snapshot columns that restate a target, as a failure's type does its flag."""
    found = []
    for target in (target for target in targets if target.distinct > 1):
        found += [column for column in columns if _settles(column, target)]
        if target.is_flag:
            flags = [column for column in [*columns, *targets] if column.is_flag]
            exclusive = [c for c in flags if not (c.is_raised & target.is_raised).any()]
            if (sum(column.is_raised for column in [target, *exclusive]) == 1).all():
                found += exclusive
    return [column for column in columns if column in found]


def _settles(column: Column, target: Column) -> bool:
    """Whether a flag or a label determines the target. A measurement that does is no leak."""
    if column.is_flag and target.is_flag and column.is_raised.sum() >= _FEWEST_ROWS_PER_VALUE:
        return bool(target.is_raised[column.is_raised].all())
    if not column.is_words or column.distinct * _FEWEST_ROWS_PER_VALUE > len(column.text):
        return False
    return bool(target.text.groupby(column.text, dropna=False).nunique().max() == 1)
