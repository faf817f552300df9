"""Land every file that the settings name."""

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.errors import WearhouseError
from wearhouse.loading.fleet import load_fleet
from wearhouse.loading.inputs import fleet_files, snapshot_files
from wearhouse.loading.ledger import Ledger
from wearhouse.loading.snapshots import load_snapshots
from wearhouse.warehouse.context import settings_from, workspace_of
from wearhouse.warehouse.fingerprint import fingerprint


def load_files(session: DuckDBPyConnection, settings_row: DuckDBPyRelation) -> pa.Table:
    workspace, settings = workspace_of(session), settings_from(settings_row)
    # Otherwise the new rows would be stamped with the old files' fingerprint.
    if [(fingerprint(workspace, settings),)] != settings_row.select("fingerprint").fetchall():
        raise WearhouseError("The files changed after the model `settings` ran. Run a whole build.")
    fleet, snapshots = fleet_files(workspace, settings), snapshot_files(workspace, settings)
    ledger = Ledger(session, len(fleet) + len(snapshots))
    load_fleet(ledger, fleet, settings.fleet)
    load_snapshots(ledger, snapshots, settings.snapshots)
    return ledger.as_table()
