"""Read a host project's relations as if each were one file, so that both give the same rows."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyRelation

from wearhouse.errors import WearhouseError
from wearhouse.ingest.arrivals import Arrival
from wearhouse.ingest.columns import require_known
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.fields import reading_digest
from wearhouse.ingest.file_checks import check_files
from wearhouse.ingest.fleet_tables import expose_fleet
from wearhouse.ingest.inputs import InputFile, patterns_of
from wearhouse.ingest.landing import Landing
from wearhouse.ingest.ledger import Load, columns_of
from wearhouse.ingest.raw import Raw
from wearhouse.ingest.snapshots import expose_snapshots
from wearhouse.ingest.store import Store
from wearhouse.settings.fleet import DEFAULT_MODEL
from wearhouse.settings.reading import validate_settings
from wearhouse.settings.root import Settings

_VAR = "The var wearhouse_settings"


def host_settings(given: Any, roles: list[str]) -> Settings:
    """Validate a host's settings, with the vars of these roles where a workspace names files."""
    if "readouts" not in roles:
        raise WearhouseError("Set the var wearhouse_readouts to a ref or source of the readouts.")
    fleet = given.get("fleet", {}) if isinstance(given, dict) else None
    train = fleet.get("train", {}) if isinstance(fleet, dict) else None
    if not isinstance(train, dict) or fleet is None:
        raise WearhouseError(f"{_VAR} should hold `key: value` lines, as wearhouse.yml does.")
    naming_files = [
        *(key for key in given if key == "snapshots"),
        *(f"fleet.{key}" for key in fleet if key in ("validation", "test", "actions")),
        *(f"fleet.train.{key}" for key in train if key not in ("run_to_failure", "id_prefix")),
    ]
    if naming_files:
        raise WearhouseError(
            f"{_VAR} cannot have {naming_files[0]}: a host's data comes from vars such as "
            "wearhouse_readouts and wearhouse_events. Remove it."
        )
    names = {role: f"wearhouse_{role}" for role in roles}
    fleet = fleet | {"actions": names.pop("actions", None), "train": train | names}
    try:
        settings = validate_settings(given | {"fleet": fleet}, _VAR)
    except WearhouseError as error:
        in_vars = re.sub(r"train\.(events|outcomes)", r"the var wearhouse_\1", str(error))
        raise WearhouseError(in_vars) from None
    if settings.fleet.deploy != DEFAULT_MODEL:
        raise WearhouseError(f"{_VAR}: the comparison needs a workspace. Remove fleet.deploy.")
    return settings


def require_no_collapse(before: Mapping[str, int], now: Mapping[str, int]) -> None:
    """Refuse a relation that has lost most of its rows, as when its own load has failed."""
    for role, rows in now.items():
        if 2 * rows < before.get(role, 0):
            raise WearhouseError(
                f"wearhouse_{role} has {rows:,} rows, and had {before[role]:,} in the last run. "
                "Mend what fills it; or, if the rows are meant to go, run with --full-refresh."
            )


def read_relations(
    engine: Engine, folder: Path, settings: Settings, relations: Mapping[str, DuckDBPyRelation]
) -> list[Load]:
    """Fill the schema `raw` of the engine's empty database, and return a load for each relation.

    The rows pass through Parquet files in `folder`.
    """
    store, copy_ids, loads = Store(engine.session, folder), count(1), []
    store.create()
    for number, (source, (name,)) in enumerate(patterns_of(settings).items(), 1):
        relation, path = relations[source.role], folder / f"{name}.parquet"
        relation.to_parquet(str(path))
        # Unlike a digest of the file, this does not change with the order of the rows.
        ((content,),) = relation.aggregate("sum(hash(*columns(*)))::varchar").fetchall()
        load = Load(number, name, source.split, source.role, str(content), datetime.now(UTC))
        load.read_as = reading_digest(source, settings)
        landing = Landing(engine, store, settings, source, {}, copy_ids, lambda _: None)
        landing.land([Arrival(InputFile(source, name, path, None, True, ""), load)])
        path.unlink()
        if load.reason:
            raise WearhouseError(load.reason)
        loads.append(load)
    require_known(settings.fleet.ignore, columns_of(loads), "fleet.ignore")
    raw = Raw(engine, store, settings.files.missing_codes)
    raw.begin(loads, settings.fleet)
    expose_fleet(raw, loads, settings.fleet, None)
    expose_snapshots(raw, [], settings.snapshots)
    check_files(None, settings.fleet, raw, loads)
    return loads
