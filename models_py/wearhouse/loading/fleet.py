"""Land a fleet's files in the `raw` schema, one table for each role that a file can have."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse import progress
from wearhouse.errors import WearhouseError
from wearhouse.loading.columns import (
    by_name,
    describe_columns,
    find_signals,
    other_columns,
    require_known,
)
from wearhouse.loading.delimited import DelimitedFile, open_with_header, open_without_header
from wearhouse.loading.ids import is_numeric_id
from wearhouse.loading.inputs import InputFile
from wearhouse.loading.numbers import MISSING_SPELLINGS, as_number
from wearhouse.settings.fleet import FleetSettings
from wearhouse.sql_text import literal

LOADS_SCHEMA = pa.schema(
    {
        "load_id": pa.int32(),
        "file": pa.string(),
        "split": pa.string(),
        "role": pa.string(),
        "row_count": pa.int64(),
        "rows_before": pa.int64(),
        "missing_columns": pa.string(),
        "unknown_columns": pa.string(),
    }
)


@dataclass(frozen=True)
class _Column:
    """A column of a raw table, and the column of the file that fills it."""

    target: str
    source: str
    is_number: bool
    required_by: str | None = None


def load_fleet(
    session: DuckDBPyConnection, files: list[InputFile], fleet: FleetSettings
) -> pa.Table:
    """Replace the raw tables with the files' rows, and return one row about each file."""
    tables = {file: _open(file, fleet) for file in files}
    signals, attributes = _find_columns(tables, fleet)
    columns = {
        "readouts": [
            _Column("readout_time", fleet.time, True, "fleet.time"),
            *(_Column(f"signal_{n}", name, True) for n, name in enumerate(by_name(signals), 1)),
        ],
        "outcomes": [
            _Column("observed_until", fleet.outcome_time, True, "fleet.outcome_time"),
            _Column("repaired", fleet.outcome_repaired, False, "fleet.outcome_repaired"),
        ],
        "labels": [_Column("class_label", fleet.label, True, "fleet.label")],
        "remaining_life": [_Column("remaining_life", "remaining_life", True)],
        "attributes": [
            _Column(f"attribute_{n}", name, False) for n, name in enumerate(by_name(attributes), 1)
        ],
    }

    session.execute("create schema if not exists raw")
    for role, wanted in columns.items():
        typed = "".join(f", {c.target} {'double' if c.is_number else 'varchar'}" for c in wanted)
        session.execute(
            f"create or replace table raw.{role} (load_id integer, asset_id varchar{typed})"
        )

    loads: list[dict[str, Any]] = []
    rows_so_far = dict.fromkeys(columns, 0)
    for load_id, (file, table) in enumerate(tables.items(), 1):
        progress.report("Reading files", load_id, len(tables))
        wanted = columns[file.role]
        row_count = _insert(session, load_id, file, table, wanted, fleet)
        expected = [fleet.asset, *fleet.ignore, *(column.source for column in wanted)]
        loads.append(
            {
                "load_id": load_id,
                "file": file.name,
                "split": file.split,
                "role": file.role,
                "row_count": row_count,
                "rows_before": rows_so_far[file.role],
                "missing_columns": ", ".join(c.source for c in wanted if not table.has(c.source))
                or None,
                "unknown_columns": ", ".join(other_columns([table], expected)) or None,
            }
        )
        rows_so_far[file.role] += row_count

    _require_one_life_each(session, loads)
    ids = [
        column.source
        for column in columns["attributes"]
        if _type_if_numeric(session, column.target)
        and is_numeric_id(
            session,
            "(select distinct * exclude (load_id) from raw.attributes)",
            column.target,
            column.source,
        )
    ]
    replace_table(session, "raw.input_columns", describe_columns(signals, attributes, ids, fleet))
    return pa.Table.from_pylist(loads, LOADS_SCHEMA)


def replace_table(session: DuckDBPyConnection, name: str, rows: pa.Table) -> None:
    session.register("new_rows", rows)
    session.execute(f"create or replace table {name} as from new_rows")
    session.unregister("new_rows")


def _require_one_life_each(session: DuckDBPyConnection, loads: list[dict[str, Any]]) -> None:
    """A remaining-life file has no ids, so one lost line would shift all that follow."""
    for load in loads:
        if load["role"] == "remaining_life":
            ((assets,),) = session.execute(
                "select count(distinct asset_id) from raw.readouts where load_id in ?",
                [[other["load_id"] for other in loads if other["split"] == load["split"]]],
            ).fetchall()
            if assets != load["row_count"]:
                raise WearhouseError(
                    f"{load['file']} has {load['row_count']} values for {assets} assets. "
                    "Give one line for each asset, in the order of their numbers."
                )


def _type_if_numeric(session: DuckDBPyConnection, attribute: str) -> bool:
    """A code with leading zeros stays text."""
    ((is_numeric,),) = session.execute(
        f"select bool_and(isfinite(try_cast({attribute} as double)) is true "
        rf"and not regexp_matches({attribute}, '^0\d|_')) "
        f"from raw.attributes where lower({attribute}) not in ?",
        [list(MISSING_SPELLINGS)],
    ).fetchall()
    if is_numeric:
        number = as_number(attribute, None)
        session.execute(
            "create or replace table raw.attributes as "
            f"select * replace ({number} as {attribute}) from raw.attributes"
        )
    return bool(is_numeric)


def open_readouts(path: Path, fleet: FleetSettings) -> DelimitedFile:
    if fleet.header:
        return open_without_header(path, fleet.header)
    return open_with_header(path, [fleet.asset], "fleet.asset")


def _open(file: InputFile, fleet: FleetSettings) -> DelimitedFile:
    if file.role == "remaining_life":
        return open_without_header(file.path, ["remaining_life"])
    if file.role == "readouts":
        return open_readouts(file.path, fleet)
    return open_with_header(file.path, [fleet.asset], "fleet.asset")


def _find_columns(
    tables: dict[InputFile, DelimitedFile], fleet: FleetSettings
) -> tuple[list[str], list[str]]:
    """Signals and attributes: what the training files hold beside their keys."""

    def training(role: str) -> list[DelimitedFile]:
        return [t for file, t in tables.items() if (file.split, file.role) == ("train", role)]

    require_known(fleet.ignore, other_columns(tables.values(), []), "fleet.ignore")
    signals = find_signals(training("readouts"), fleet)
    if fleet.counters != "all":
        require_known(fleet.counters, signals + fleet.ignore, "fleet.counters")
    return signals, other_columns(training("attributes"), fleet.non_inputs)


def _insert(
    session: DuckDBPyConnection,
    load_id: int,
    file: InputFile,
    table: DelimitedFile,
    wanted: list[_Column],
    fleet: FleetSettings,
) -> int:
    if file.role == "remaining_life":
        asset = "row_number() over ()"
    else:
        table.require(fleet.asset, "fleet.asset")
        asset = table.key(fleet.asset)
    if prefix := fleet.splits[file.split].id_prefix:
        asset = f"{literal(prefix)} || {asset}"
    for column in wanted:
        if column.required_by:
            table.require(column.source, column.required_by)
    present = [column for column in wanted if table.has(column.source)]
    values = "".join(
        f", {(table.number if c.is_number else table.value)(c.source)} as {c.target}"
        for c in present
    )
    with table.explaining_errors():
        inserted = session.execute(
            f"insert into raw.{file.role} by name "
            f"select {load_id} as load_id, {asset} as asset_id{values} "
            f"from {table.source}"
        )
    return inserted.fetchall()[0][0]
