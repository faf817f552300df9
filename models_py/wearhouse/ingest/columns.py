"""Which of the user's columns are signals or attributes, and their names in the warehouse.

Models see only numbered columns (`signal_1`, `attribute_1`), so no name from a file can break a
query or clash with a column of ours. The user's names come back when tables are published.
"""

import re
from collections.abc import Collection, Iterable, Sequence

import pyarrow as pa

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.names import name_key
from wearhouse.settings.fleet import FleetSettings

MOST_COLUMNS = 2000
_OUR_COLUMNS = {
    *("asset_id", "split", "readout_time", "readout_number", "actual_class", "filled_cells"),
    *("readouts", "first_time", "last_time", "observed_until", "was_repaired", "in_service"),
    *("file", "file_row", "load_id", "snapshot_id", "life", "lives", "age"),
}
_SCHEMA = pa.schema(
    {
        "kind": pa.string(),
        "number": pa.int32(),
        "position": pa.int32(),
        "name": pa.string(),
        "column_name": pa.string(),
        "is_number": pa.bool_(),
        "is_id": pa.bool_(),
        "published_name": pa.string(),
    }
)


def other_columns(names: Iterable[str], taken: Iterable[str]) -> list[str]:
    """Return each name once, in order of appearance, apart from those already `taken`."""
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name_key(name), name)
    left_out = {name_key(name) for name in taken}
    return [name for key, name in spellings.items() if key not in left_out]


def require_known(names: Iterable[str], columns: Iterable[str], setting: str) -> None:
    """Raise if a setting names something that is not among the `columns`."""
    known = {name_key(column) for column in columns}
    for name in names:
        if name_key(name) not in known:
            raise WearhouseError(
                f"{setting} names {name!r}, which is not such a column of the files. "
                "Correct or remove it."
            )


def by_name(names: Sequence[str]) -> list[str]:
    """Sort columns for numbering, so that their order in a file changes no result."""
    return sorted(names, key=name_key)


def published_name(name: str, siblings: Sequence[str]) -> str:
    """Return a column's name in the results, with `_` added if it clashes with one of ours."""
    published = name
    if name.lower() in _OUR_COLUMNS or re.fullmatch(r"column_\d+", name.lower()):
        while published.lower() in map(str.lower, siblings):
            published += "_"
    return published


def describe_columns(
    signals: Sequence[str],
    attributes: Sequence[str],
    numeric: Collection[str],
    ids: Collection[str],
    fleet: FleetSettings,
) -> pa.Table:
    """Return a row for each signal and attribute, with its kind, number and names."""
    counters = {name_key(name) for name in (signals if fleet.counters == "all" else fleet.counters)}
    rows = []
    for names in (signals, attributes):
        positions = {name: position for position, name in enumerate(names, 1)}
        for number, name in enumerate(by_name(names), 1):
            kind = "counter" if name_key(name) in counters else "gauge"
            rows.append(
                {
                    "kind": "attribute" if names is attributes else kind,
                    "number": number,
                    "position": positions[name],
                    "name": name,
                    "column_name": f"{'attribute' if names is attributes else 'signal'}_{number}",
                    "published_name": published_name(name, names),
                    "is_number": names is signals or name in numeric,
                    "is_id": names is attributes and name in ids,
                }
            )
    return pa.Table.from_pylist(rows, _SCHEMA)
