"""The first step of every run: put the inputs and the settings into the schema `raw`."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.checks.validation import as_table
from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier
from wearhouse.helpers.tables import has_table, replace_table, rows_of, transaction
from wearhouse.ingest import ledger
from wearhouse.ingest.engine import Engine
from wearhouse.ingest.file_checks import check_files, run_suites
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.intake import Intake
from wearhouse.ingest.relations import host_settings, read_relations, require_no_collapse
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.steps.cache_keys import model_settings_key
from wearhouse.steps.engine import engine_of
from wearhouse.steps.receipt import Receipt, drop_receipt
from wearhouse.steps.registry import Registry
from wearhouse.steps.retraining import TRAINING_IS_DUE
from wearhouse.steps.settings_table import settings_table
from wearhouse.workspace import Workspace

# The history of formats 1 and 2 lacks these.
_HISTORY_SINCE_FORMAT_3 = "reviewed_at double", "due_by double"


def load_files(session: DuckDBPyConnection, this_run: DuckDBPyRelation) -> pa.Table:
    """Take in the files that have landed in a workspace, and return its ledger."""
    (run,) = rows_of(this_run)
    workspace, is_refresh = Workspace.of_warehouse(run["warehouse"]), run["mode"] == "refresh"
    settings = read_settings(workspace.settings_file)
    receipt = Receipt.under(workspace, settings)
    if run["skips_training"] and not receipt.has_same_setup():
        raise WearhouseError(TRAINING_IS_DUE)
    drop_receipt(workspace)
    with session.cursor() as writer:
        for column in _HISTORY_SINCE_FORMAT_3:
            writer.execute(
                f"alter table if exists int_prediction_history add column if not exists {column}"
            )
        registry = Registry(writer, "fleet")
        registry.create()
        pinned = _deployed_columns(registry, settings) if is_refresh else None
        check = partial(check_files, workspace.expectations, settings.fleet)
        intake = Intake(
            engine_of(writer), workspace, settings, is_refresh, pinned, check, receipt.setup
        )
        loads = intake.run()
        run |= {"workspace": str(workspace.root), "setup_key": receipt.setup}
        replace_table(writer, "raw.settings", settings_table(writer, settings, loads, run))
        rows = ledger.as_table(loads).drop("columns")
        stranded = writer.from_arrow(rows).select(
            "*, status = 'unlisted' and not is_present as is_stranded"
        )
        findings = run_suites(workspace.expectations, settings.fleet, None, {"ledger": stranded})
        writer.from_arrow(as_table(findings)).insert_into("raw.file_checks")
    return rows


def read_host_relations(
    session: DuckDBPyConnection,
    this_run: DuckDBPyRelation,
    relations: Mapping[str, DuckDBPyRelation],
) -> pa.Table:
    """Read a host's relations, by role, and return a ledger with a row for each."""
    (run,) = rows_of(this_run)
    given = {role: own for role, own in relations.items() if own.columns != ["wearhouse_is_unset"]}
    settings = host_settings(json.loads(run["settings"]), list(given))
    raw, store = (identifier(run["schema_prefix"] + name) for name in ("raw", "store"))
    sizes, kept_sizes = {role: len(own) for role, own in given.items()}, f"{raw}.relation_sizes"
    if run["mode"] == "refresh" and has_table(session, run["schema_prefix"] + "raw.relation_sizes"):
        require_no_collapse(rows_of(session.table(kept_sizes))[0], sizes)
    limit = {"memory_limit": f"{settings.duckdb_bytes}B"}
    with (
        TemporaryDirectory() as folder,
        duckdb.connect(Path(folder, "scratch.duckdb"), config=dict(limit)) as scratch,
        session.cursor() as writer,
    ):
        loads = read_relations(Engine(scratch), Path(folder), settings, given)
        replace_table(scratch, "raw.settings", settings_table(scratch, settings, loads, run))
        Registry(writer, "fleet", store).create()
        with transaction(writer):
            writer.execute(f"create schema if not exists {raw}")
            replace_table(writer, kept_sizes, pa.Table.from_pylist([sizes]))
            for (name,) in scratch.sql("show tables from raw").fetchall():
                rows = scratch.table(f"raw.{name}").to_arrow_reader(50_000)
                replace_table(writer, f"{raw}.{name}", rows)
    return ledger.as_table(loads).drop("columns")


def _deployed_columns(registry: Registry, settings: Settings) -> pa.Table | None:
    """Return the columns that the deployed model reads, if the settings still allow that model."""
    deployed = registry.deployed
    if not deployed or deployed.settings_key != model_settings_key(settings):
        return None
    columns = registry.deployed_part("input_columns")
    used = set(map(name_key, columns["name"].to_pylist()))
    return columns if used.isdisjoint(map(name_key, settings.fleet.ignore)) else None
