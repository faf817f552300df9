"""Sampled readouts as histories: in order of asset and time, with the time left to a failure."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from wearhouse.errors import WearhouseError
from wearhouse.ingest.columns import MOST_COLUMNS
from wearhouse.onboarding.keys import Keys
from wearhouse.onboarding.sampling import Column, Sample


@dataclass(frozen=True, eq=False)
class History:
    """One column's cells, beside the `asset`, `time` and `next_failure` of their rows."""

    column: Column
    rows: pd.DataFrame

    @cached_property
    def values(self) -> pd.Series:
        """The cells as numbers, in the order of `rows`."""
        return self.column.values.loc[self.rows.index]

    @cached_property
    def cells(self) -> pd.Series:
        """The cells as numbers for a numeric column, and otherwise as text."""
        return self.values if self.column.is_number else self.column.text.loc[self.rows.index]

    @cached_property
    def changes_within_assets(self) -> bool:
        """Whether any asset's value changes. A sparse note does; a few gaps do not count."""
        cells = self.cells.groupby(self.rows["asset"])
        is_sparse = 2 * cells.count().sum() < cells.size()[cells.count() > 0].sum()
        return bool(is_sparse or (cells.nunique() > 1).any())


def ordered_rows(sample: Sample, asset: str, time: str, failures: pd.DataFrame) -> pd.DataFrame:
    """Return each row's asset, time and next failure, sorted, under the sample's index.

    Assets are numbered, which makes grouping by them quick.
    """
    rows = pd.DataFrame({"asset": sample.column(asset).text, "time": sample.column(time).values})
    rows = rows.dropna().sort_values("time")
    ends = failures.assign(next_failure=failures["time"]).sort_values("time")
    ahead = pd.merge_asof(rows, ends.astype(rows.dtypes), "time", by="asset", direction="forward")
    ahead = ahead.set_axis(rows.index).assign(asset=rows["asset"].factorize()[0])
    return ahead.sort_values(["asset", "time"], kind="stable")


def long_signals(sample: Sample, keys: Keys, rows: pd.DataFrame) -> list[History]:
    """Split a long-form sample into a history for each value of its signal column."""
    names, value = sample.column(str(keys.signal)).text, sample.column(str(keys.value))
    if names.nunique() > MOST_COLUMNS:
        raise WearhouseError(
            f"{sample.export} has over {MOST_COLUMNS:,} signals in column {keys.signal!r}, which "
            "is the limit. Export fewer, or correct --signal."
        )
    return [
        History(Column(str(name), value.text[own.index], value.values[own.index]), own)
        for name, own in rows.groupby(names.loc[rows.index])
    ]
