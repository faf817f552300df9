"""Copy the marts into a new `results.duckdb`, and put it in place with one rename."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.engine import engine_of
from wearhouse.errors import WearhouseError
from wearhouse.loading.contents import is_as_seen, read_seen
from wearhouse.loading.inputs import input_files
from wearhouse.loading.store import Store
from wearhouse.settings.reading import read_settings
from wearhouse.spark.files import sweep
from wearhouse.spark.linked_readouts import LinkedReadouts, are_too_many_to_copy
from wearhouse.sql_text import identifier, literal
from wearhouse.tables import transaction
from wearhouse.warehouse.context import require_current_data, workspace_of
from wearhouse.warehouse.fingerprint import keep_receipt
from wearhouse.warehouse.published_readouts import PublishedReadouts
from wearhouse.warehouse.rule_macros import create_rule_macros
from wearhouse.workspace import DBT_PROJECT

# The oldest format that has all we need, so that DuckDB 1.x clients can open the file.
_STORAGE_VERSION = "v1.2.0"
_MARK_PUBLISHED = (
    "update {}.runs set status = 'published', finished_at = now() where status = 'running'"
)


def publish(session: DuckDBPyConnection, names: DuckDBPyRelation) -> pa.Table:
    tables = {name: session.table(name) for (name,) in names.fetchall()}
    workspace = workspace_of(session)
    settings = read_settings(workspace.settings_file)
    files, seen = input_files(workspace, settings), read_seen(session)
    is_all_seen = len(seen) == len({f.name for f in files}) and all(
        is_as_seen(f, seen) for f in files
    )
    _refuse_unless_current(session, tables["data_checks"], is_all_seen)
    draft = workspace.private / "results.draft.duckdb"
    for leftover in workspace.private.glob(f"{draft.name}*"):
        leftover.unlink()

    descriptions = _descriptions()
    with session.cursor() as writer:
        store = Store(writer, workspace.spark_files)
        is_linked = engine_of(writer).is_spread and are_too_many_to_copy(store)
        readouts = (
            LinkedReadouts(store) if is_linked else PublishedReadouts(writer, workspace.results)
        )
        readouts.start_draft(draft)
        writer.execute(f"attach {literal(draft)} as draft (storage_version '{_STORAGE_VERSION}')")
        try:
            readouts.write()
            with transaction(writer):
                for name, relation in tables.items():
                    if name != "readouts":
                        writer.execute(f"create table draft.{name} as {relation.sql_query()}")
            with transaction(writer):
                for name, relation in tables.items():
                    kind = "view" if is_linked and name == "readouts" else "table"
                    _describe(writer, kind, name, relation.columns, descriptions[name])
            # This run can only be seen in the file if it did publish.
            writer.execute(_MARK_PUBLISHED.format("draft"))
            create_rule_macros(writer, "draft")
            writer.execute("checkpoint draft")
        finally:
            writer.execute("detach draft")
        _flush(draft)
        # Said first: history that may have been seen must never be cleared away as unpublished.
        writer.execute(_MARK_PUBLISHED.format("meta"))
        _replace(draft, workspace.results)
        readouts.remember()
        sweep(store)
    if is_all_seen:
        keep_receipt(workspace, settings, files)
    return pa.table({"table_name": list(tables), "published_at": [datetime.now(UTC)] * len(tables)})


def _refuse_unless_current(
    session: DuckDBPyConnection, checks: DuckDBPyRelation, is_all_seen: bool
) -> None:
    """`dbt run` skips tests. A hook has already refused tables with another fingerprint."""
    require_current_data(session)
    # A file that lands during a run is the next run's business.
    has_loaded = session.sql(
        "from meta.stamps join meta.runs on fingerprint = run_id "
        "where model = 'ledger' and status = 'running'"
    ).fetchall()
    if not has_loaded and not is_all_seen:
        raise WearhouseError(
            "Not published: the files changed since they were read. Run a whole build."
        )
    if failed := checks.filter("status = 'error'").select("summary").fetchall():
        raise WearhouseError("\n".join(summary for (summary,) in failed))


def _descriptions() -> dict[str, Any]:
    files = DBT_PROJECT.glob("models/**/*.yml")
    documents = (yaml.load(file.read_bytes(), yaml.CSafeLoader) for file in files)
    return {model["name"]: model for document in documents for model in document.get("models", [])}


def _describe(
    writer: DuckDBPyConnection, kind: str, table: str, columns: list[str], model: Any
) -> None:
    ours = {column["name"]: column["description"] for column in model["columns"]}
    statements = [f"comment on {kind} draft.{table} is {literal(model['description'].strip())}"]
    for column in columns:
        description = ours.get(column) or model["config"]["meta"]["other_columns"]
        place = f"draft.{table}.{identifier(column)}"
        statements.append(f"comment on column {place} is {literal(description.strip())}")
    writer.execute("; ".join(statements))


def _flush(draft: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _replace(draft: Path, results: Path) -> None:
    try:
        # A log left by an analyst's writable session belongs to the old file, not to this one.
        results.with_name(f"{results.name}.wal").unlink(missing_ok=True)
        draft.replace(results)
    except PermissionError:
        raise WearhouseError(
            f"{results} cannot be replaced; another program may have it open. Close it and "
            f"build again. The new results are in {draft}."
        ) from None
