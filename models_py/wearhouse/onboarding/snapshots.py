"""Propose settings for a table of snapshots: either edition of AI4I, or any with named targets."""

from pathlib import Path
from typing import Any

import duckdb
import yaml

from wearhouse.errors import WearhouseError
from wearhouse.loading.columns import require_known
from wearhouse.loading.delimited import DelimitedFile, name_key, open_with_header
from wearhouse.loading.inputs import InputFile
from wearhouse.loading.ledger import Ledger
from wearhouse.loading.snapshots import load_snapshots
from wearhouse.settings.snapshots import SnapshotSettings
from wearhouse.sql_text import identifier

_AI4I = yaml.safe_load((Path(__file__).with_name("presets") / "ai4i.yml").read_bytes())
UNKNOWN_LAYOUT = (
    "{} is in no known layout. For a table of snapshots, name the file and its failure column: "
    "--data FILE --target COLUMN. A SCANIA folder has train_operational_readouts.csv and "
    "train_tte.csv; a C-MAPSS folder has train_FD001.txt. For other fleets, write wearhouse.yml "
    "by hand: see docs/settings.md."
)


def find_table(data: Path) -> Path:
    tables = [data] if data.is_file() else sorted(data.glob("*.[cCtT][sS][vV]"))
    if len(tables) > 1:
        raise WearhouseError(f"{data} holds several tables. Name one: --data {tables[0]}")
    if not tables:
        raise WearhouseError(UNKNOWN_LAYOUT.format(data))
    return tables[0]


def describe_table(
    path: Path, targets: list[str], ignore: list[str]
) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Values for the settings template, and the columns by the role that a build gives them."""
    try:
        table = open_with_header(path, targets or _AI4I["columns"], "--target")
    except WearhouseError:
        if targets:
            raise
        raise WearhouseError(UNKNOWN_LAYOUT.format(path)) from None
    require_known(targets, table.names, "--target")
    require_known(ignore, table.names, "--ignore")
    values = _ai4i(table, targets, ignore) or {"targets": targets, "ignore": ignore}
    if not values["targets"]:
        raise WearhouseError(UNKNOWN_LAYOUT.format(path))

    chosen = {key: value for key, value in values.items() if key != "edition"}
    with duckdb.connect() as session:
        file = InputFile(path.name, path, None, "snapshots")
        load_snapshots(Ledger(session, 1), [file], SnapshotSettings(files=[path.name], **chosen))
        by_role = (
            "select role, list(name order by position) from raw.snapshot_columns group by role"
        )
        roles = dict(session.sql(by_role).fetchall())
    return values | {"ignore": [*roles.get("id", []), *values["ignore"]]}, roles


def _ai4i(table: DelimitedFile, targets: list[str], ignore: list[str]) -> dict[str, Any] | None:
    edition = next((e for e, names in _AI4I["editions"].items() if table.has(names[0])), None)
    if edition is None or not all(map(table.has, _AI4I["columns"])):
        return None
    outcomes = list(filter(table.has, _AI4I["editions"][edition]))
    targets = targets or [name for name in outcomes if name_key(name) not in map(name_key, ignore)]
    # An outcome that is not a target would give the targets away.
    left_out = {name_key(name): name for name in [*_AI4I["ids"], *outcomes, *ignore]}
    for name in targets:
        left_out.pop(name_key(name), None)

    derived = {}
    for name, expression in _AI4I["derived"].items():
        used = [column for column in _AI4I["columns"] if column in expression]
        if not table.has(name) and not left_out.keys() & map(name_key, used):
            for column in used:
                expression = expression.replace(
                    identifier(column), identifier(table.spelling(column))
                )
            derived[name] = expression
    return {
        "edition": edition,
        "targets": targets,
        "ignore": list(filter(table.has, left_out.values())),
        "derived": derived,
        "codes": {
            column: codes
            for column, codes in _AI4I["codes"].items()
            if table.has(column) and table.holds_only_words(column)
        },
    }
