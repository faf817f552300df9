"""For each role of a file: how it is opened, and SQL for the columns that it must give."""

from wearhouse.helpers.digests import digest
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.flags import as_flag
from wearhouse.ingest.formats.opening import open_table
from wearhouse.ingest.formats.table import Table
from wearhouse.ingest.inputs import InputFile, Source
from wearhouse.settings.durations import SECONDS
from wearhouse.settings.fleet import FleetSettings
from wearhouse.settings.root import Settings

_KEYS = {"asset", "time", "outcome_time", "outcome_repaired", "label", "failure", "signal", "value"}
_READ_BY = {
    "readouts": _KEYS | {"header", "ignore", "attributes"},
    "attributes": _KEYS | {"ignore"},
    "outcomes": {"asset", "outcome_time", "outcome_repaired"},
    "events": {
        *("asset", "time", "event_asset", "event_time", "event_id", "event_kind", "event_filter")
    },
    "labels": {"asset", "label"},
    "actions": {"asset", "time"},
}


def reading_digest(source: Source, settings: Settings) -> str:
    """Return a digest of the settings that decide how a source's files are read."""
    own = settings.fleet.model_dump(include=_READ_BY.get(source.role, set()))
    if source.role == "snapshots":
        own = settings.snapshots.model_dump(include={"targets", "ignore", "codes"})
    files = settings.files
    return digest(files.model_dump(exclude={"missing_values"}), files.missing_words, own)


def open_file(file: InputFile, settings: Settings, known_columns: list[str]) -> Table:
    """Open an input file as a table, finding its header by the columns of its role.

    `known_columns` find the header of a snapshot file that has no targets.
    """
    fleet, header = settings.fleet, None
    known, setting = [fleet.asset], "fleet.asset"
    match file.source.role:
        case "snapshots":
            known, setting = [*settings.snapshots.targets, *known_columns], "snapshots.targets"
        case "remaining_life":
            header, setting = ["remaining_life"], file.source.setting
        case "readouts" if fleet.header:
            header, setting = fleet.header, "fleet.header"
        case "events" if fleet.event_asset:
            known, setting = [fleet.event_asset], "fleet.event_asset"
        case "actions":
            known = [fleet.asset, "asset", "asset_id", "action"]
    return open_table(file.path, known, setting, settings.files, part=file.part, header=header)


def time_column(table: Table, role: str, fleet: FleetSettings) -> str | None:
    """Return the name of a role's time column, if it has one. Raise if the table lacks it."""
    if role == "actions":
        return _one_of(table, fleet.time, "time", "date")
    name, setting = {
        "readouts": (fleet.time, "fleet.time"),
        "outcomes": (fleet.outcome_time, "fleet.outcome_time"),
        "events": (fleet.event_time or fleet.time, "fleet.event_time"),
    }.get(role, (None, ""))
    return name and _required(table, name, setting)


def fields(table: Table, source: Source, fleet: FleetSettings) -> dict[str, str]:
    """Return SQL for each fixed column of the store that this source's files fill."""
    if source.role == "snapshots":
        return {}
    if source.role == "remaining_life":
        return {"asset_id": "row_number() over ()", "remaining_life": table.number(source.role)}
    if source.role == "events":
        return _event_fields(table, fleet)
    if source.role == "actions":
        return _action_fields(table, fleet)
    found = {"asset_id": table.key(_required(table, fleet.asset, "fleet.asset"))}
    time = time_column(table, source.role, fleet)
    if source.role == "labels":
        found["class_label"] = table.number(_required(table, fleet.label, "fleet.label"))
    elif time and source.role == "outcomes":
        repaired = _required(table, fleet.outcome_repaired, "fleet.outcome_repaired")
        found["observed_until"] = _time(table, time)
        found["was_repaired"] = as_flag(table.value(repaired))
    elif time:
        found |= {"readout_time": _time(table, time), "is_failure": "false"}
        if fleet.failure and (source.split == "train" or table.has(fleet.failure)):
            flag = table.value(_required(table, fleet.failure, "fleet.failure"))
            found["is_failure"] = as_flag(f"coalesce({flag}, '0')")
    return found


def _event_fields(table: Table, fleet: FleetSettings) -> dict[str, str]:
    conditions = ["true"]
    for name, values in fleet.event_filter.items():
        column = table.key(_required(table, name, "fleet.event_filter"))
        wanted = ", ".join(f"lower({literal(value)})" for value in values)
        conditions.append(f"coalesce(lower({column}) in (null, {wanted}), false)")
    is_selected = " and ".join(conditions)
    when = str(time_column(table, "events", fleet))
    time, time_if_any = _time(table, when), _time(table, when, strict=False)
    entry = fleet.event_id and _required(table, fleet.event_id, "fleet.event_id")
    kind = fleet.event_kind and _required(table, fleet.event_kind, "fleet.event_kind")
    asset = _required(table, fleet.event_asset or fleet.asset, "fleet.event_asset")
    return {
        "asset_id": table.key(asset),
        "event_time": f"case when {is_selected} then {time} else {time_if_any} end",
        "entry_id": table.key(entry) if entry else "null",
        "kind": table.key(kind) if kind else "null",
        "is_selected": is_selected,
    }


def _action_fields(table: Table, fleet: FleetSettings) -> dict[str, str]:
    time = str(time_column(table, "actions", fleet))
    until = next(filter(table.has, ["until", "until_when", "until_time"]), None)
    return {
        "asset_id": table.key(_one_of(table, fleet.asset, "asset", "asset_id")),
        "action_time": _end_of_day(table, time, like=time),
        "action": f"coalesce(lower({table.text(_one_of(table, 'action'))}), '')",
        "until_time": _end_of_day(table, until, like=time) if until else "null",
    }


def _time(table: Table, name: str, like: str | None = None, *, strict: bool = True) -> str:
    if table.holds_dates(like or name):
        return f"epoch({table.timestamp(name, strict=strict)})"
    return table.number(name, strict=strict)


def _end_of_day(table: Table, name: str, like: str) -> str:
    """SQL for an action's time. A bare date means its end, after that day's readouts."""
    time = _time(table, name, like)
    if not table.holds_dates(like):
        return time
    is_date = f"regexp_full_match({table.text(name)}, '[^:]*(00:00:00)?')"
    return f"{time} + if({is_date}, {SECONDS['days'] - 1}, 0)"


def _required(table: Table, name: str, setting: str) -> str:
    table.require(name, setting)
    return name


def _one_of(table: Table, *names: str) -> str:
    return _required(table, next(filter(table.has, names), names[0]), "fleet.actions")
