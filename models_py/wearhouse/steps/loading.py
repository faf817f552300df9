"""The first model of every run: take in the files that have landed."""

from functools import partial

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.ingest import ledger
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.intake import Intake
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.steps.cache_keys import fleet_recipe
from wearhouse.steps.checks import check_files
from wearhouse.steps.context import run_mode, workspace_of
from wearhouse.steps.fingerprint import drop_receipt, setup_digest
from wearhouse.steps.registry import Versions


def load_files(session: DuckDBPyConnection) -> pa.Table:
    workspace = workspace_of(session)
    settings, is_refresh = read_settings(workspace.settings_file), run_mode(session) == "refresh"
    drop_receipt(workspace)
    with session.cursor() as writer:
        pinned = _deployed_columns(Versions(writer, "fleet"), settings) if is_refresh else None
        setup = setup_digest(workspace, settings)
        check = partial(check_files, workspace, settings)
        loads = Intake(writer, workspace, settings, is_refresh, pinned, check, setup).run()
    return ledger.as_table(loads).drop("columns")


def _deployed_columns(versions: Versions, settings: Settings) -> pa.Table | None:
    """None if the settings no longer allow the deployed model."""
    deployed = versions.deployed
    if not deployed or deployed.recipe != fleet_recipe(settings):
        return None
    columns = versions.deployed_part("input_columns")
    used = set(map(name_key, columns["name"].to_pylist()))
    return columns if used.isdisjoint(map(name_key, settings.fleet.ignore)) else None
