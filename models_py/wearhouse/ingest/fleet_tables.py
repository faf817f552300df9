"""A fleet's rows in the `raw` schema, one table for each role that a file can have."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.columns import by_name, describe_columns, other_columns, require_known
from wearhouse.ingest.formats.numbers import MISSING_SPELLINGS, as_number
from wearhouse.ingest.ids import is_numeric_id
from wearhouse.ingest.inputs import Source
from wearhouse.ingest.ledger import Load, columns_of, in_use
from wearhouse.ingest.raw import Raw
from wearhouse.settings.durations import SECONDS, Unit
from wearhouse.settings.fleet import FleetSettings

READOUTS = Source("train", "readouts")


def is_calendar(loads: list[Load]) -> bool:
    """Whether times are dates. The first training readouts settle it, also for their rewrites."""
    readouts = (load for load in loads if load.counts and load.source == READOUTS)
    return next((load.is_calendar for load in readouts if load.row_count), None) or False


def time_unit(loads: list[Load], fleet: FleetSettings) -> Unit | None:
    """Return the unit that dates are counted in, or None if the times are plain numbers."""
    if is_calendar(loads):
        return fleet.time_unit or "days"
    if fleet.has_implied_unit and in_use(loads, READOUTS):
        raise WearhouseError(
            f"Column {fleet.time!r} holds plain numbers, and the settings give lengths of time "
            "with a unit. Say what the numbers count under fleet.time_unit, such as hours."
        )
    return fleet.time_unit


def calendar_seconds(loads: list[Load], fleet: FleetSettings) -> int | None:
    """The length of the unit in which dates are counted. None where times are plain numbers."""
    unit = time_unit(loads, fleet)
    return SECONDS[unit] if unit and is_calendar(loads) else None


def expose_fleet(
    raw: Raw, loads: list[Load], fleet: FleetSettings, pinned: pa.Table | None
) -> None:
    """`pinned` holds the deployed model's columns, which a refresh keeps to."""
    signals, attributes = _find_columns(loads, fleet) if pinned is None else _names_in(pinned)
    seconds = calendar_seconds(loads, fleet)
    scale = f" / {seconds}" if seconds else ""

    def times(*columns: str) -> list[str]:
        return [f"{column}{scale} as {column}" for column in columns]

    def numbered(role: str, stem: str, names: Sequence[str]) -> list[str]:
        values = raw.values(role, dict.fromkeys(by_name(names), role == "readouts"))
        return [f"{value} as {stem}_{number}" for number, value in enumerate(values, 1)]

    columns = [*times("readout_time"), "is_failure", "row_hash"]
    raw.put_readouts([*columns, *numbered("readouts", "signal", signals)])
    for role, columns in {
        "outcomes": [*times("observed_until"), "was_repaired"],
        "labels": ["class_label"],
        "remaining_life": ["remaining_life"],
        "actions": [*times("action_time", "until_time"), "action"],
        "attributes": [*times("as_of", "until"), *numbered("attributes", "attribute", attributes)],
        "events": [
            *times("event_time"),
            *("copy_id", "own_copy", "entry_id", "is_selected"),
            *("kind as event_kind", f"{_meaning(fleet)} as meaning"),
        ],
    }.items():
        raw.put_distinct(role, raw.rows(role, columns))

    _require_one_life_each(raw, loads)
    if pinned is None:
        pinned = _describe(raw, signals, attributes, fleet)
    numeric = pinned.filter((pc.field("kind") == "attribute") & pc.field("is_number"))
    names = [f"attribute_{number}" for number in numeric["number"].to_pylist()]
    raw.retype("attributes", {name: as_number(name, None, strict=False) for name in names})
    raw.put("input_columns", pinned)


def _find_columns(loads: list[Load], fleet: FleetSettings) -> tuple[list[str], list[str]]:
    """Signals and attributes: what the training files hold beside their keys."""
    if not (readouts := in_use(loads, READOUTS)):
        return [], []
    columns = list(columns_of(readouts))
    described = columns_of(in_use(loads, Source("train", "attributes")))
    signals = other_columns(columns, [*fleet.non_inputs, *fleet.attributes])
    if not signals and any(load.row_count for load in readouts):
        raise WearhouseError(
            f"{readouts[0].file} has no signal: it needs a numeric column beside "
            f"{fleet.asset!r} and {fleet.time!r}."
        )
    if signals:
        require_known(fleet.trusted, signals + fleet.ignore, "fleet.trusted")
    if fleet.counters != "all" and signals:
        require_known(fleet.counters, signals + fleet.ignore, "fleet.counters")
    return signals, other_columns([*fleet.attributes, *described], fleet.non_inputs)


def _names_in(described: pa.Table) -> tuple[list[str], list[str]]:
    is_attribute = pc.field("kind") == "attribute"
    signals, attributes = described.filter(~is_attribute), described.filter(is_attribute)
    return signals["name"].to_pylist(), attributes["name"].to_pylist()


def _meaning(fleet: FleetSettings) -> str:
    """SQL for what an event does to its asset's life; NULL for a kind that no setting lists."""
    if not fleet.event_kind:
        return "'repair'"
    cases = (
        f"when lower({literal(kind)}) then '{meaning}'"
        for meaning, kinds in fleet.event_kinds.items()
        for kind in kinds
    )
    return f"case lower(coalesce(kind, '')) {' '.join(cases)} end"


def _require_one_life_each(raw: Raw, loads: list[Load]) -> None:
    """A remaining-life file has no ids, so one lost line would shift all that follow."""
    for load in loads:
        if load.role == "remaining_life":
            ((assets,),) = raw.engine.collect(
                "select count(distinct asset_id) as assets from raw.readouts "
                f"where split = '{load.split}'"
            ).fetchall()
            if assets != load.row_count:
                raise WearhouseError(
                    f"{load.file} has {load.row_count} values for {assets} assets. "
                    "Give one line for each asset, in the order of their numbers."
                )


def _describe(
    raw: Raw, signals: list[str], attributes: list[str], fleet: FleetSettings
) -> pa.Table:
    numeric, ids = [], []
    for number, name in enumerate(by_name(attributes), 1):
        column = f"attribute_{number}"
        if _holds_numbers(raw, column):
            numeric.append(name)
            once_each = (
                f"(select distinct asset_id, try_cast({column} as double) as value "
                "from raw.attributes)"
            )
            if is_numeric_id(raw.session, once_each, "value", name):
                ids.append(name)
    return describe_columns(signals, attributes, numeric, ids, fleet)


def _holds_numbers(raw: Raw, attribute: str) -> bool:
    """A code with leading zeros stays text."""
    ((is_numeric,),) = raw.session.execute(
        f"select bool_and(isfinite(try_cast({attribute} as double)) is true "
        rf"and not regexp_matches({attribute}, '^0\d|_')) "
        f"from raw.attributes where lower({attribute}) not in ?",
        [list(MISSING_SPELLINGS)],
    ).fetchall()
    return bool(is_numeric)
