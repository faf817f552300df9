"""Land a fleet's files in the `raw` schema, one table for each role that a file can have."""

from pathlib import Path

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
from wearhouse.loading.ledger import Column, Ledger
from wearhouse.loading.numbers import MISSING_SPELLINGS, as_number
from wearhouse.settings.fleet import FleetSettings
from wearhouse.sql_text import literal


def load_fleet(ledger: Ledger, files: list[InputFile], fleet: FleetSettings) -> None:
    tables = {file: _open(file, fleet) for file in files}
    signals, attributes = _find_columns(tables, fleet) if files else ([], [])
    columns = {
        "readouts": [
            Column("readout_time", fleet.time, True, required_by="fleet.time"),
            *(Column(f"signal_{n}", name, True) for n, name in enumerate(by_name(signals), 1)),
        ],
        "outcomes": [
            Column("observed_until", fleet.outcome_time, True, required_by="fleet.outcome_time"),
            Column("repaired", fleet.outcome_repaired, False, required_by="fleet.outcome_repaired"),
        ],
        "labels": [Column("class_label", fleet.label, True, required_by="fleet.label")],
        "remaining_life": [Column("remaining_life", "remaining_life", True)],
        "attributes": [
            Column(f"attribute_{n}", name, False) for n, name in enumerate(by_name(attributes), 1)
        ],
    }
    for role, wanted in columns.items():
        ledger.create(role, wanted)
    for file, table in tables.items():
        asset = "row_number() over ()" if file.role == "remaining_life" else table.key(fleet.asset)
        if prefix := fleet.splits[str(file.split)].id_prefix:
            asset = f"{literal(prefix)} || {asset}"
        ledger.insert(file, table, columns[file.role], asset, [fleet.asset, *fleet.ignore])

    _require_one_life_each(ledger)
    once_each = "(select distinct * exclude (load_id) from raw.attributes)"
    ids = [
        column.source
        for column in columns["attributes"]
        if _type_if_numeric(ledger, column.target)
        and is_numeric_id(ledger.session, once_each, column.target, column.source)
    ]
    ledger.store("input_columns", describe_columns(signals, attributes, ids, fleet))


def open_readouts(path: Path, fleet: FleetSettings) -> DelimitedFile:
    if fleet.header:
        table = open_without_header(path, fleet.header)
        table.require(fleet.asset, "fleet.asset")
        return table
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


def _require_one_life_each(ledger: Ledger) -> None:
    """A remaining-life file has no ids, so one lost line would shift all that follow."""
    for load in ledger.loads:
        if load.role == "remaining_life":
            ((assets,),) = ledger.session.execute(
                "select count(distinct asset_id) from raw.readouts where load_id in ?",
                [[other.load_id for other in ledger.loads if other.split == load.split]],
            ).fetchall()
            if assets != load.row_count:
                raise WearhouseError(
                    f"{load.file} has {load.row_count} values for {assets} assets. "
                    "Give one line for each asset, in the order of their numbers."
                )


def _type_if_numeric(ledger: Ledger, attribute: str) -> bool:
    """A code with leading zeros stays text."""
    ((is_numeric,),) = ledger.session.execute(
        f"select bool_and(isfinite(try_cast({attribute} as double)) is true "
        rf"and not regexp_matches({attribute}, '^0\d|_')) "
        f"from raw.attributes where lower({attribute}) not in ?",
        [list(MISSING_SPELLINGS)],
    ).fetchall()
    if is_numeric:
        ledger.retype("attributes", attribute, as_number(attribute, None))
    return bool(is_numeric)
