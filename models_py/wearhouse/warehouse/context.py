"""The workspace and settings of a run, as its Python models get them."""

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.comparison.plan import results_fingerprint
from wearhouse.settings.comparison import VOTERS
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.warehouse.fingerprint import fingerprint, inputs_digest
from wearhouse.workspace import Workspace

_SETTINGS_SCHEMA = pa.schema(
    {
        "fingerprint": pa.string(),
        "inputs_digest": pa.string(),
        "comparison_fingerprint": pa.string(),
        "settings_json": pa.string(),
        "seed": pa.int64(),
        "horizons": pa.list_(pa.float64()),
        "label_horizons": pa.list_(pa.float64()),
        "prices": pa.list_(pa.list_(pa.float64())),
        "has_placeholder_prices": pa.bool_(),
        "window_sizes": pa.list_(pa.int32()),
        "stride": pa.int32(),
        "run_to_failure": pa.bool_(),
        "held_out_share": pa.float64(),
        "max_training_rows": pa.int64(),
        "deploy": pa.string(),
        "folds": pa.int32(),
        "voters": pa.list_(pa.string()),
        "protocol": pa.string(),
    }
)


def workspace_of(session: DuckDBPyConnection) -> Workspace:
    query = "select path from duckdb_databases() where database_name = current_database()"
    return Workspace.of_warehouse(session.sql(query).fetchall()[0][0])


def settings_table(workspace: Workspace) -> pa.Table:
    """The validated settings as one row: whole for Python, and in typed columns for SQL."""
    settings = read_settings(workspace.settings_file)
    fleet = settings.fleet
    inputs = inputs_digest(workspace, settings)
    row = fleet.model_dump() | {
        "fingerprint": fingerprint(workspace, settings, inputs),
        "inputs_digest": inputs,
        "comparison_fingerprint": results_fingerprint(inputs, settings),
        "folds": fleet.comparison.folds,
        "voters": VOTERS,
        "protocol": settings.protocol,
        "settings_json": settings.model_dump_json(),
        "seed": settings.seed,
        "label_horizons": fleet.label_horizons or fleet.horizons,
        "prices": fleet.prices,
        "has_placeholder_prices": fleet.cost_matrix is None,
        "run_to_failure": fleet.train.run_to_failure,
    }
    return pa.Table.from_pylist([row], _SETTINGS_SCHEMA)


def settings_from(table: DuckDBPyRelation) -> Settings:
    return Settings.model_validate_json(table.select("settings_json").fetchall()[0][0])


def is_comparing(session: DuckDBPyConnection) -> bool:
    """Python models cannot read dbt's variables, so the start-of-run hook records the mode."""
    modes = session.sql("select mode from meta.runs where status = 'running'").fetchall()
    return ("compare",) in modes
