"""Find the columns that say whose readout a row is, of when and, in long form, of what."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import listed
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.sampling import Column, Sample

# Real exports repeat a few rows.
_NEARLY_ALL = 0.9
_LEADING_COLUMNS = 3
_FEWEST_UNNAMED_ASSETS = 10


@dataclass(frozen=True)
class Keys:
    """The names of the asset and time columns and, in long form, of signal and value."""

    asset: str
    time: str
    signal: str | None
    value: str | None
    asset_reason: str

    @property
    def names(self) -> list[str]:
        """The names of the key columns that are set."""
        return [name for name in (self.asset, self.time, self.signal, self.value) if name]


def time_candidates(sample: Sample) -> list[Column]:
    """Return the likeliest time columns: dates, else numbers named as a clock or an age."""
    usable = [c for c in sample.columns if not vocabulary.gives_outcome_away(c.name)]
    dates = [c for c in usable if c.is_date and not vocabulary.is_birth(c.name)]
    numbers = [c for c in usable if c.is_number and c.distinct]
    clocks = [c for c in numbers if vocabulary.is_clock(c.name)]
    return dates or clocks or [c for c in numbers if vocabulary.is_age(c.name)]


def find_keys(sample: Sample, request: Request) -> Keys | None:
    """Find the key columns, or return None if the table is not histories of assets."""
    times = [sample.column(request.time, "--time")] if request.time else time_candidates(sample)
    if not times:
        return None
    signal, value = _named_long_form(sample, request)
    readings = {time: _assets(sample, request, time, signal, value) for time in times}
    times = [time for time in times if readings[time]]
    if not times:
        return None
    times = _preferring(times, lambda column: vocabulary.is_clock(column.name))
    time = _only(times, "the time of a readout", "--time", sample)
    asset = _only(readings[time], "the asset", "--asset", sample)
    if not signal and not _tell_rows_apart(asset, time):
        signal, value = _unnamed_long_form(sample, asset, time)
    signal_name, value_name = (signal.name, value.name) if signal and value else (None, None)
    reason = "as you said" if request.asset else "each recurs at different times"
    return Keys(asset.name, time.name, signal_name, value_name, reason)


def _named_long_form(sample: Sample, request: Request) -> tuple[Column | None, Column | None]:
    others = [c for c in sample.columns if c.name not in (request.asset, request.time)]
    signals = [c for c in others if vocabulary.is_signal(c.name) and _may_be_ids(c)]
    values = [c for c in others if vocabulary.is_value(c.name) and c.is_number and c not in signals]
    if request.signal:
        signals = [sample.column(request.signal, "--signal")]
    if request.value:
        values = [sample.column(request.value, "--value")]
    if not (request.signal or request.value):
        # A sensor's id beside its value is the asset's, if nothing else can be.
        ids = [c for c in others if _may_be_ids(c) and c not in signals + values]
        if not (signals and len(values) == 1 and (request.asset or ids)):
            return None, None
    if not values:
        values = [c for c in others if c.is_number and not c.is_flag and c not in signals]
    signals = _preferring(signals, lambda column: column.is_words)
    return (
        _only(signals, "the signal's name", "--signal", sample),
        _only(values, "the signal's value", "--value", sample),
    )


def _unnamed_long_form(
    sample: Sample, asset: Column, time: Column
) -> tuple[Column | None, Column | None]:
    others = [column for column in sample.columns if column not in (asset, time)]
    values = [column for column in others if column.is_number and not column.is_flag]
    signals = [c for c in others if c.is_words and _tell_rows_apart(asset, time, c)]
    if len(values) == 1 and signals:
        return max(signals, key=lambda column: column.distinct), values[0]
    return None, None


def _assets(
    sample: Sample, request: Request, time: Column, signal: Column | None, value: Column | None
) -> list[Column]:
    if request.asset:
        return [sample.column(request.asset, "--asset")]
    ids = [c for c in sample.columns if c not in (time, signal, value) and _may_be_ids(c)]
    # The first rows of a large fleet may all be of one time, so that no id recurs yet.
    is_one_time = not sample.is_whole and 2 * time.distinct < len(sample)
    recurring = [c for c in ids if is_one_time or 2 * c.distinct <= len(sample)]
    named = [c for c in recurring if vocabulary.is_asset(c.name)]
    rest = [time, *([signal] if signal else [])]
    if found := [c for c in named if _tell_rows_apart(c, *rest)]:
        return found
    unnamed = [
        column
        for column in recurring
        if (column.is_words or column in sample.columns[:_LEADING_COLUMNS])
        or vocabulary.is_id(column.name)
        # Any column at all tells rows apart whose times all differ.
        if not _tell_rows_apart(*rest) or column.distinct >= _FEWEST_UNNAMED_ASSETS
        if (time.is_date or vocabulary.is_clock(time.name)) and _tell_rows_apart(column, *rest)
    ]
    unnamed = _preferring(unnamed, lambda column: vocabulary.is_id(column.name))
    # Dated rows that no column tells apart are in long form, or many to a day.
    named = _preferring(named, lambda column: not vocabulary.may_be_measure(column.name))
    return _preferring(unnamed, lambda column: column.is_words) or named * time.is_date


def _may_be_ids(column: Column) -> bool:
    if column.is_date or column.text.count() < _NEARLY_ALL * len(column.text):
        return False
    return column.is_words or bool((column.values.dropna() % 1 == 0).all())


def _tell_rows_apart(*columns: Column) -> bool:
    repeats = pd.concat([c.values if c.is_date else c.text for c in columns], axis=1).duplicated()
    return bool(1 - repeats.mean() >= _NEARLY_ALL)


def _preferring(columns: list[Column], is_better: Callable[[Column], bool]) -> list[Column]:
    return list(filter(is_better, columns)) or columns


def _only(columns: Sequence[Column], role: str, flag: str, sample: Sample) -> Column:
    """The one column for a role, or an error. An id and a name that agree count as one."""
    codes = (column.text.factorize()[0].tobytes() for column in columns)
    if len(set(codes)) != 1:
        names = [column.name for column in columns or sample.columns]
        raise WearhouseError(
            f"Cannot tell which column of {sample.export} is {role}: {listed(names)}. "
            f"Add {flag} COLUMN."
        )
    return columns[0]
