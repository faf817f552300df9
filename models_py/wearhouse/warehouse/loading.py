"""The first model of every run: take in the files that have landed."""

from functools import partial

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.loading import ledger
from wearhouse.loading.intake import Intake
from wearhouse.settings.reading import read_settings
from wearhouse.warehouse.checking import check_files
from wearhouse.warehouse.context import run_mode, workspace_of
from wearhouse.warehouse.fingerprint import drop_receipt
from wearhouse.warehouse.keys import fleet_recipe
from wearhouse.warehouse.versions import Versions


def load_files(session: DuckDBPyConnection) -> pa.Table:
    workspace = workspace_of(session)
    settings, is_refresh = read_settings(workspace.settings_file), run_mode(session) == "refresh"
    drop_receipt(workspace)
    with session.cursor() as writer:
        versions, pinned = Versions(writer, "fleet"), None
        deployed = versions.deployed
        if is_refresh and deployed and deployed.recipe == fleet_recipe(settings):
            pinned = versions.part(deployed, "input_columns")
        check = partial(check_files, workspace, settings)
        loads = Intake(writer, workspace, settings, is_refresh, pinned, check).run()
    return ledger.as_table(loads).drop("columns")
