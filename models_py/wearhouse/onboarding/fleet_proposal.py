"""Propose settings for a fleet in a user's own exports."""

import math

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.counters import sort_signals
from wearhouse.onboarding.date_order import settle_order
from wearhouse.onboarding.draft import Draft
from wearhouse.onboarding.failures import Failures, find_failures
from wearhouse.onboarding.histories import History, long_signals, ordered_rows
from wearhouse.onboarding.keys import Keys
from wearhouse.onboarding.patterns import Namer
from wearhouse.onboarding.rendering import checked
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.roles import Roles, assign_roles, reason_by_name
from wearhouse.onboarding.sampling import Sample, all_rows, whole_assets
from wearhouse.onboarding.timing import Timing
from wearhouse.settings.durations import SECONDS
from wearhouse.settings.fleet import FleetSettings

_LARGEST_LOG_BYTES = 100_000_000


def draft_fleet(
    head: Sample, keys: Keys, others: list[Sample], request: Request, namer: Namer
) -> tuple[Draft, list[Sample]]:
    """Draft a fleet's settings. Also return those of the `others` that they use."""
    readouts = whole_assets(head, keys.asset)
    time = readouts.column(keys.time)
    for key in (readouts.column(keys.asset), time):
        if key.text.isna().all():
            raise WearhouseError(f"Column {key.name!r} of {head.export} is empty. Name another.")
    if time.is_words:
        raise WearhouseError(
            f"Column {time.name!r} of {head.export} holds {time.given.iloc[0]!r}, which is no "
            "number, date or timestamp. Write it like 2024-01-31 14:05, or correct --time."
        )
    readouts.require_readable(time)
    others = [all_rows(s) if s.export.size < _LARGEST_LOG_BYTES else s for s in others]
    failures = find_failures(readouts, keys, others, request)
    register = _find_register([other for other in others if other is not failures.source], keys)

    draft = Draft("own_fleet", findings=_describe_keys(readouts, keys))
    _note_files(draft, readouts, failures, register, request, namer)
    _note_date_order(draft, readouts, keys, failures, request)
    rows = ordered_rows(readouts, keys.asset, keys.time, failures.events)
    taken = [*keys.names, failures.settings.get("failure")]
    columns = [History(c, rows) for c in readouts.columns if c.name not in taken]
    signals = long_signals(readouts, keys, rows) if keys.signal else []
    roles = assign_roles(columns, signals, head, request)
    _require_signals(roles, readouts, keys)
    if register:
        reasons = {c.name: reason_by_name(c, request) for c in register.columns}
        roles.left_out |= {name: reason for name, reason in reasons.items() if reason}

    sort_signals(draft, roles.signals)
    described = [c.name for c in register.columns] if register else []
    unused = {name_key(name) for name in (keys.asset, *roles.left_out)}
    described = [name for name in described if name_key(name) not in unused]
    draft.findings["Attributes"] = listed(roles.attributes + described)
    draft.note_left_out(roles.left_out)
    draft.values["columns"] = {
        "asset": keys.asset,
        "time": keys.time,
        "time_unit": request.time_unit,
        "signal": keys.signal,
        "value": keys.value,
        "attributes": roles.attributes,
    }
    _note_timing(draft, Timing.of(rows, roles.signals, time.is_date), readouts, request)
    return draft, [sample for sample in (failures.source, register) if sample]


def _describe_keys(readouts: Sample, keys: Keys) -> dict[str, str]:
    time = readouts.column(keys.time)
    form = f"long form, {keys.signal} and {keys.value}" if keys.signal else "wide form"
    kind = "dates" if time.is_date else "numbers"
    count = f"{readouts.column(keys.asset).distinct:,} {'ids' if readouts.is_whole else 'sampled'}"
    return {
        "Layout": f"a fleet, with readouts in {readouts.export} ({form})",
        "Asset": f"{keys.asset} ({count}; {keys.asset_reason})",
        "Time": f"{keys.time} ({kind}, such as {time.text.dropna().iloc[0]})",
    }


def _find_register(others: list[Sample], keys: Keys) -> Sample | None:
    """A table with one row for each asset, under the same name for its id."""
    for other in others:
        ids = other.find(keys.asset)
        is_log = vocabulary.is_log(other.export.files[0].name)
        if ids and ids.distinct == len(other) > 0 and not is_log:
            return other
    return None


def _note_files(
    draft: Draft,
    readouts: Sample,
    failures: Failures,
    register: Sample | None,
    request: Request,
    namer: Namer,
) -> None:
    sources = {"readouts": readouts, failures.role: failures.source, "attributes": register}
    train: dict[str | None, object] = {
        role: namer.export(sample.export) for role, sample in sources.items() if sample
    }
    if request.run_to_failure:
        train["run_to_failure"] = True
    if failures.role != "events" and (request.component or request.repairs):
        raise WearhouseError("--component and --repair need a repair log. Add --failure FILE.")
    draft.values |= {"splits": {"train": train}, "failures": failures.settings}
    draft.findings |= {"Failures": failures.finding} | failures.notes


def _note_date_order(
    draft: Draft, readouts: Sample, keys: Keys, failures: Failures, request: Request
) -> None:
    if request.files.date_order:
        return
    times = [(readouts.export, keys.time)]
    if failures.source and failures.time:
        times.append((failures.source.export, failures.time.name))
    if order := settle_order(times):
        draft.values["files"] = {"date_order": order}
        draft.findings["Dates"] = f"{order.replace('_', ' ')} (some can be read no other way)"


def _require_signals(roles: Roles, readouts: Sample, keys: Keys) -> None:
    if not roles.signals:
        left_out = [f"{name} ({reason})" for name, reason in roles.left_out.items()]
        raise WearhouseError(
            f"{readouts.export} has no signal: it needs a column of numbers that change over an "
            f"asset's history. Left out: {listed(left_out)}."
        )
    for column in (
        [readouts.column(keys.value)] if keys.value else [s.column for s in roles.signals]
    ):
        readouts.require_readable(column)


def _note_timing(draft: Draft, timing: Timing, readouts: Sample, request: Request) -> None:
    if math.isnan(timing.cadence):
        raise WearhouseError(
            f"No asset of {readouts.export} has readouts at two times. Correct --asset and --time, "
            "or add --target COLUMN if each row is an operation of its own."
        )
    cadence = f"readouts come every {timing.spelled(timing.cadence)}"
    reason = f"{cadence}, and a typical life lasts {timing.spelled(timing.life)}"
    spans, horizons = timing.horizons, [timing.spelled(span) for span in timing.horizons]
    if request.horizons:
        spans, horizons = _given_spans(request, timing), list(request.horizons)
        reason = "as you said"
    draft.values["horizons"] = horizons
    draft.findings["Horizons"] = f"{listed(list(map(str, horizons)), 12)} ({reason})"
    if step := timing.resample(spans):
        draft.values["resample"] = timing.spelled(step)
        reason = "signals are read at different moments" if timing.is_staggered else cadence
        draft.findings["Resampled to"] = f"{timing.spelled(step)} ({reason})"


def _given_spans(request: Request, timing: Timing) -> list[float]:
    given = {"horizons": list(request.horizons), "time_unit": request.time_unit}
    fleet = checked(FleetSettings, given)
    if timing.is_calendar:
        return [horizon * SECONDS[fleet.time_unit or "days"] for horizon in fleet.horizons]
    if fleet.has_implied_unit:
        raise WearhouseError(
            "--horizon has a unit, but time is a plain number. Add --time-unit with what it "
            "counts, such as hours, or give a bare number."
        )
    return fleet.horizons
