"""Sort the entries of a repair log: which are failures, and of which component."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import pandas as pd

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.onboarding import vocabulary
from wearhouse.onboarding.request import Request
from wearhouse.onboarding.sampling import Column, Sample

_MOST_KINDS = 30
_MEANINGS = {
    "repairs": "Repairs, which end a life in failure",
    "replacements": "Replacements, which end a life without one",
    "retirements": "Retirements",
    "other_events": "Other events, which change nothing",
}


class Selection(NamedTuple):
    """Some entries of a log, the settings that select them, and findings to print."""

    settings: dict[str, Any]
    rows: pd.Series
    notes: dict[str, str]


def choose_component(columns: list[Column], request: Request, log: Sample) -> Selection:
    """Select the log's entries for the `--component`, or all if none was asked for."""
    if not request.component:
        notes = {}
        if named := [c for c in columns if vocabulary.is_component(c.name) and c.distinct > 1]:
            notes["Components"] = f"all of {listed(_values(named[0]))}; --component keeps one"
        return Selection({}, pd.Series(True, log.columns[0].text.index), notes)
    name, is_pair, wanted = request.component.partition("=")
    if is_pair and log.find(name):
        columns = [log.column(name)]
    else:
        wanted = request.component
    column = _holding(columns, [wanted], "--component", log)
    values = _spellings(column, [wanted])
    note = {"Component": f"only {listed(values)}, in {column.name}"}
    return Selection({"event_filter": {column.name: values}}, column.text.isin(values), note)


def sort_kinds(
    columns: list[Column], is_kept: pd.Series, request: Request, log: Sample
) -> Selection:
    """Sort the kinds of event into repairs, replacements and so on. Select the repairs."""
    ignored = set(map(name_key, request.ignore))
    columns = [column for column in columns if name_key(column.name) not in ignored]
    said = [*request.repairs, *request.replacements]
    column = _holding(columns, said, "--repair", log) if said else _kind_column(columns)
    if not column:
        return Selection({}, is_kept, {"Repairs": "every entry, as no column tells kinds apart"})
    kinds = {value: _kind_of(value, column, request) for value in _values(column)}
    unknown = [value for value in column.text[is_kept].dropna().unique() if not kinds[value]]
    if unknown or "repairs" not in kinds.values():
        raise WearhouseError(
            f"Cannot tell which entries of {log.export} are failures: column {column.name!r} "
            f"holds {listed(sorted(unknown) or list(kinds), 12)}. Add --repair VALUE for each kind "
            "that is one, and --replacement VALUE for each that renews the asset in time; or "
            f"--ignore {column.name!r} if every entry is a failure."
        )
    lists = {key: [value for value in kinds if kinds[value] == key] for key in _MEANINGS}
    is_repair = column.text.isin(lists["repairs"])
    # A build reads kinds in any letter case.
    lists = {key: sorted({v.lower(): v for v in lists[key]}.values()) for key in lists}
    lists = {key: values for key, values in lists.items() if values}
    notes = {_MEANINGS[key]: f"{column.name} is {listed(lists[key], 12)}" for key in lists}
    return Selection({"event_kind": column.name} | lists, is_repair, notes)


def choose_entry_id(columns: list[Column]) -> Column | None:
    """Find the log's own id column. A row count is none: it starts anew in each export."""
    ids = (
        column
        for column in columns
        if vocabulary.is_entry_id(column.name)
        and 5 * column.distinct >= 4 * len(column.given) > 0
        and column.different.isdisjoint({"0", "1"})
    )
    return next(ids, None)


def _kind_column(columns: list[Column]) -> Column | None:
    def evidence(column: Column) -> tuple[bool, bool, bool]:
        kinds = {_kind_by_words(value) for value in _values(column)}
        if column.is_flag:
            return vocabulary.is_failure(column.name), False, False
        tells_apart = "repairs" in kinds and len(kinds - {None}) > 1
        is_named = vocabulary.is_kind(column.name)
        return tells_apart and (is_named or None not in kinds), is_named, tells_apart

    few = [column for column in columns if 0 < column.distinct <= _MOST_KINDS]
    return max((column for column in few if any(evidence(column))), key=evidence, default=None)


def _kind_of(value: str, column: Column, request: Request) -> str | None:
    if name_key(value) in map(name_key, request.replacements):
        return "replacements"
    if name_key(value) in map(name_key, request.repairs):
        return "repairs"
    kind = _kind_by_words(value)
    if request.repairs:
        is_overruled = kind == "repairs" or (kind == "replacements" and request.replacements)
        return kind if kind and not is_overruled else "other_events"
    if column.is_flag:
        return "repairs" if column.is_raised[column.text == value].any() else "other_events"
    return kind


def _kind_by_words(value: str) -> str | None:
    return next((kind for kind, fits in vocabulary.EVENT_KINDS.items() if fits(value)), None)


def _holding(columns: list[Column], wanted: Sequence[str], flag: str, log: Sample) -> Column:
    found = [c for c in columns if all(_spellings(c, [value]) for value in wanted)]
    if not found:
        few = [c for c in columns if c.distinct <= _MOST_KINDS]
        held = "".join(f" {c.name} holds {listed(_values(c))}." for c in few[:4])
        raise WearhouseError(
            f"No column of {log.export} holds {listed(list(wanted))}.{held} Correct {flag}."
        )
    return min(found, key=lambda column: column.distinct)


def _values(column: Column) -> list[str]:
    return sorted(column.different)


def _spellings(column: Column, wanted: Sequence[str]) -> list[str]:
    return [value for value in _values(column) if name_key(value) in map(name_key, wanted)]
