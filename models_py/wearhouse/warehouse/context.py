"""The workspace and settings of a run, as its Python models get them."""

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.comparison import plan
from wearhouse.digests import digest
from wearhouse.ensembles import fingerprints
from wearhouse.loading.inputs import fleet_files, snapshot_files
from wearhouse.resumable import Store
from wearhouse.settings.comparison import VOTERS
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.warehouse.fingerprint import fingerprint, inputs_digest
from wearhouse.workspace import Workspace

_AFTER_SCORING = {"cost_matrix", "capacity", "deploy", "comparison"}
_SETTINGS_SCHEMA = pa.schema(
    {
        "fingerprint": pa.string(),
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
        "life_cap": pa.float64(),
        "leave_out": pa.list_(pa.string()),
        "capacity": pa.int64(),
        "model_store": pa.string(),
        "folds": pa.int32(),
        "voters": pa.list_(pa.string()),
        "protocol": pa.string(),
        "protocols": pa.list_(pa.string()),
        "comparison_store": pa.string(),
        "comparison_fingerprint": pa.string(),
        "test_share": pa.float64(),
        "keep_above": pa.float64(),
        "ensembles_store": pa.string(),
        "ensembles_fingerprint": pa.string(),
    }
)


def workspace_of(session: DuckDBPyConnection) -> Workspace:
    query = "select path from duckdb_databases() where database_name = current_database()"
    return Workspace.of_warehouse(session.sql(query).fetchall()[0][0])


def settings_table(workspace: Workspace) -> pa.Table:
    """The validated settings as one row: whole for Python, and in typed columns for SQL."""
    settings = read_settings(workspace.settings_file)
    fleet, study = settings.fleet, settings.snapshots.study
    fleet_inputs = inputs_digest(fleet_files(workspace, settings))
    snapshot_inputs = inputs_digest(snapshot_files(workspace, settings))
    row = fleet.model_dump() | {
        "fingerprint": fingerprint(workspace, settings),
        "settings_json": settings.model_dump_json(),
        "seed": settings.seed,
        "protocol": settings.protocol,
        "protocols": settings.protocols,
        "horizons": fleet.horizons if fleet.train else [],
        "label_horizons": fleet.label_horizons or fleet.horizons,
        "prices": fleet.prices,
        "has_placeholder_prices": fleet.cost_matrix is None,
        "run_to_failure": bool(fleet.train and fleet.train.run_to_failure),
        "life_cap": fleet.life_cap,
        "model_store": digest(
            fleet_inputs, settings.seed, fleet.model_dump(exclude=_AFTER_SCORING)
        ),
        "folds": fleet.comparison.folds,
        "voters": VOTERS,
        "comparison_store": plan.fits_fingerprint(fleet_inputs, settings),
        "comparison_fingerprint": plan.results_fingerprint(fleet_inputs, settings),
        "test_share": study.test_share,
        "keep_above": study.keep_above,
        "ensembles_store": fingerprints.searches_fingerprint(snapshot_inputs, settings),
        "ensembles_fingerprint": fingerprints.results_fingerprint(snapshot_inputs, settings),
    }
    return pa.Table.from_pylist([row], _SETTINGS_SCHEMA)


def settings_from(table: DuckDBPyRelation) -> Settings:
    return Settings.model_validate_json(table.select("settings_json").fetchall()[0][0])


def is_comparing(session: DuckDBPyConnection) -> bool:
    """Python models cannot read dbt's variables, so the start-of-run hook records the mode."""
    modes = session.sql("select mode from meta.runs where status = 'running'").fetchall()
    return ("compare",) in modes


def study_store(session: DuckDBPyConnection, settings: DuckDBPyRelation, study: str) -> Store:
    ((name,),) = settings.select(f"{study}_store").fetchall()
    return Store.alone_in(workspace_of(session).private / study, name)
