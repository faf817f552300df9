"""Find where a fleet's failures are recorded: in a log, an outcome table or a flag."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.events import choose_component, choose_entry_id, sort_kinds
from wearhouse.onboarding.exports import split_part
from wearhouse.onboarding.keys import Keys
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.sampling import Column, Sample

_ASK = (
    "Add --failure with a column that flags them or the file of a repair log, or "
    "--run-to-failure if every history ends in one."
)


@dataclass(frozen=True)
class Failures:
    """Where a fleet's failures are recorded, and the settings that say so."""

    events: pd.DataFrame
    """The `asset` and `time` of each failure that the samples show."""
    finding: str
    settings: dict[str, Any] = field(default_factory=dict)
    """Keys directly under `fleet`."""
    role: str | None = None
    """The key under `train` that names `source`."""
    source: Sample | None = None
    time: Column | None = None
    notes: dict[str, str] = field(default_factory=dict)


def find_failures(readouts: Sample, keys: Keys, others: list[Sample], request: Request) -> Failures:
    """Find the failures: as the user said, or else in a log, or else in a flag column."""
    asset, time = readouts.column(keys.asset), readouts.column(keys.time)
    if request.run_to_failure:
        ends = _asset_times(asset, time).groupby("asset", as_index=False).max()
        return Failures(ends, "each asset's last readout, as you said")
    if request.failure and readouts.find(request.failure):
        return _flagged(readouts.column(request.failure), asset, time, "as you said")
    if log := _choose_log(others, asset, time, request):
        return _logged(log, asset, time, request)
    if request.failure:
        readouts.column(request.failure, "--failure")
    flag = _choose_flag(readouts, keys, others)
    return _flagged(flag, asset, time, "a flag by its values, a failure by its name")


def _choose_flag(readouts: Sample, keys: Keys, others: list[Sample]) -> Column:
    flags = [c for c in readouts.columns if c.is_flag and c.name not in keys.names]
    asset, time = readouts.column(keys.asset), readouts.column(keys.time)
    single = [c for c in flags if not (vocabulary.looks_ahead(c.name) or _lasts(c, asset, time))]
    named = [c for c in single if vocabulary.is_failure(c.name)]
    named = named or [c for c in single if vocabulary.is_label(c.name)]
    # Beside flags for each kind of failure, one for any failure is raised with them all.
    covering = [c for c in named if all((c.is_raised | ~other.is_raised).all() for other in named)]
    if covering:
        return covering[0]
    hint = f" Columns of flags: {listed([c.name for c in named or flags])}." if flags else ""
    if others:
        kind = "dates" if time.is_date else "numbers"
        hint += (
            f" {others[0].export} was not taken for a log, which needs the assets' ids and a time "
            f"in {kind}, as {time.name!r} is."
        )
    raise WearhouseError(f"Cannot tell when the assets of {readouts.export} failed. {_ASK}{hint}")


def _lasts(flag: Column, asset: Column, time: Column) -> bool:
    """Whether a flag stays raised, as a state or a label does, and one failure does not."""
    rows = (
        _asset_times(asset, time).assign(up=flag.is_raised).groupby(["asset", "time"])["up"].max()
    )
    again = rows & rows.groupby("asset").shift(fill_value=False)
    return bool(2 * again.sum() > rows.sum())


def _flagged(flag: Column, asset: Column, time: Column, reason: str) -> Failures:
    if flag.distinct and not flag.is_flag:
        raise WearhouseError(
            f"--failure names {flag.name!r}, which holds {listed(list(flag.given.unique()), 5)}. "
            "Name a column of 1 and 0, true and false or yes and no, or the file of a repair log."
        )
    events = _asset_times(asset, time, flag.is_raised)
    return Failures(events, f"column {flag.name} ({reason})", {"failure": flag.name})


def _choose_log(
    others: list[Sample], asset: Column, time: Column, request: Request
) -> Sample | None:
    if request.failure:
        return next((other for other in others if _is_named(other, request.failure)), None)
    logs = [other for other in others if _event_times(other, time) and _is_log(other, asset)]
    for is_likelier in (vocabulary.is_log, vocabulary.is_failure):
        logs = [log for log in logs if is_likelier(log.export.files[0].name)] or logs
    if len(logs) > 1:
        raise WearhouseError(
            f"Cannot tell which is the log of failures: {listed([str(x.export) for x in logs])}. "
            "Add --failure FILE."
        )
    return logs[0] if logs else None


def _is_named(sample: Sample, failure: str) -> bool:
    path, part = split_part(Path(failure))
    return bool(sample.find(failure)) or any(
        failure in (file.name, file.part)
        or (file.table.path.resolve().is_relative_to(path.resolve()) and part in (None, file.part))
        for file in sample.export.files
    )


def _is_log(sample: Sample, asset: Column) -> bool:
    """Whether a dated table is a log, and not a register of assets or more readouts."""
    names = [sample.export.files[0].name, *(column.name for column in sample.columns)]
    if any(map(vocabulary.is_log, names)):
        return True
    ids = linking_column(sample, asset)
    is_register = ids and ids.distinct == len(sample) >= asset.distinct
    return bool(ids) and not is_register and 5 * len(sample) < len(asset.text)


def linking_column(sample: Sample, asset: Column) -> Column | None:
    """Find the column that holds the readouts' asset ids, by its name and its values."""

    def evidence(column: Column) -> tuple[bool, bool, bool, float]:
        share = len(column.different & asset.different) / max(1, column.distinct)
        is_same = name_key(column.name) == name_key(asset.name)
        return is_same, share > 0, vocabulary.is_asset(column.name), share

    best = max(sample.columns, key=evidence)
    return best if any(evidence(best)[:2]) else None


def _event_times(sample: Sample, time: Column) -> list[Column]:
    """Columns on the readouts' clock, the likeliest first."""
    if same := sample.find(time.name):
        return [same] * (same.is_date == time.is_date)
    if not time.is_date:
        numbers = [c for c in sample.columns if c.is_number and not c.is_flag]
        return [c for c in numbers if vocabulary.is_clock(c.name) or vocabulary.is_age(c.name)]
    dates = [c for c in sample.columns if c.is_date and not vocabulary.is_birth(c.name)]
    # A failure comes before its work order is closed.
    return sorted(dates, key=lambda c: (not vocabulary.is_failure(c.name), c.values.mean()))


def _logged(log: Sample, asset: Column, time: Column, request: Request) -> Failures:
    ids, times = linking_column(log, asset), _event_times(log, time)
    if not ids:
        raise _no_shared_ids(log, asset)
    times = [column for column in times if column is not ids]
    if not times or (len(times) > 1 and not time.is_date):
        kind = "dates" if time.is_date else "numbers"
        raise WearhouseError(
            f"Cannot tell which column of {log.export} is on the same clock as {time.name!r}, "
            f"which holds {kind}. Give it that name, or choose the readouts' time with --time."
        )
    at = times[0]
    log.require_readable(at)
    if ids.different.isdisjoint(asset.different) and _differ_in_zeros(ids, asset):
        raise _no_shared_ids(log, asset)
    flags = [c for c in log.columns if c.is_flag and vocabulary.is_ending(c.name)]
    if flags and ids.distinct == len(log) and name_key(ids.name) == name_key(asset.name):
        settings = {"outcome_time": at.name, "outcome_repaired": flags[0].name}
        finding = f"{log.export}, with one row for each asset: {flags[0].name} at {at.name}"
        return Failures(
            _asset_times(ids, at, flags[0].is_raised), finding, settings, "outcomes", log, at
        )

    free = [c for c in log.columns if c not in (ids, at) and not c.is_date]
    component, is_kept, notes = choose_component(free, request, log)
    kinds, is_repair, kind_notes = sort_kinds(free, is_kept, request, log)
    events = _asset_times(ids, at, is_repair & is_kept)
    settings = {"event_asset": ids.name, "event_time": at.name}
    if entry := choose_entry_id(free):
        settings["event_id"] = entry.name
        notes["Entries"] = f"known by {entry.name}, so that a later export can correct them"
    settings |= kinds | component
    finding = f"{len(events):,} in the log {log.export}, by {ids.name} and {at.name}"
    return Failures(events, finding, settings, "events", log, at, kind_notes | notes)


def _differ_in_zeros(one: Column, other: Column) -> bool:
    bare = {cell.lstrip("0") for cell in other.different}
    return any(cell.lstrip("0") in bare for cell in one.different)


def _no_shared_ids(log: Sample, asset: Column) -> WearhouseError:
    named = [c for c in log.columns if vocabulary.is_asset(c.name) and _differ_in_zeros(c, asset)]
    cause = f" Column {named[0].name!r} differs from them in leading zeros." if named else ""
    return WearhouseError(
        f"No column of {log.export} holds the ids of {asset.name!r}, such as "
        f"{asset.text.dropna().iloc[0]!r}.{cause} Export the same ids, or correct --asset."
    )


def _asset_times(asset: Column, time: Column, where: pd.Series | None = None) -> pd.DataFrame:
    rows = pd.DataFrame({"asset": asset.text, "time": time.values})
    return (rows if where is None else rows[where]).dropna().drop_duplicates()
