"""Copy the marts into a new `results.duckdb`, and put it in place with one rename."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import pyarrow as pa
import yaml
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier, literal
from wearhouse.helpers.tables import has_table, transaction
from wearhouse.ingest.contents import is_as_seen, read_seen
from wearhouse.ingest.engine import engine_of
from wearhouse.ingest.inputs import input_files
from wearhouse.ingest.store import Store
from wearhouse.settings.reading import read_settings
from wearhouse.steps.context import require_current_data, workspace_of
from wearhouse.steps.fingerprint import keep_receipt
from wearhouse.steps.linked_readouts import LinkedReadouts, are_too_many_to_copy
from wearhouse.steps.published_readouts import PublishedReadouts
from wearhouse.steps.rule_macros import create_rule_macros
from wearhouse.steps.spark_files import sweep
from wearhouse.workspace import DBT_PROJECT, Workspace

# The oldest format that has all we need, so that DuckDB 1.x clients can open the file.
_STORAGE_VERSION = "v1.2.0"
_MARK_PUBLISHED = (
    "update {}.runs set status = 'published', finished_at = now() where status = 'running'"
)


def publish(session: DuckDBPyConnection, names: DuckDBPyRelation) -> pa.Table:
    tables = {name: session.table(name) for (name,) in names.fetchall()}
    # A build has no part in the latest replay's tables, but carries them on.
    if has_table(session, "main.replay_costs"):
        tables |= {name: session.table(name) for name in ("replay_decisions", "replay_costs")}
    workspace = workspace_of(session)
    settings = read_settings(workspace.settings_file)
    files, seen = input_files(workspace, settings), read_seen(session)
    is_all_seen = len(seen) == len({f.name for f in files}) and all(
        is_as_seen(f, seen) for f in files
    )
    _refuse_unless_current(session, tables["data_checks"], is_all_seen)
    draft = _new_draft(workspace)

    with session.cursor() as writer:
        store = Store(writer, workspace.spark_files)
        is_linked = engine_of(writer).is_spread and are_too_many_to_copy(store)
        readouts = (
            LinkedReadouts(store) if is_linked else PublishedReadouts(writer, workspace.results)
        )
        readouts.start_draft(draft)
        with _attached(writer, draft):
            readouts.write()
            _copy(writer, {name: own for name, own in tables.items() if name != "readouts"})
            _describe(writer, tables, views=["readouts"] if is_linked else [])
            # This run can only be seen in the file if it did publish.
            writer.execute(_MARK_PUBLISHED.format("draft"))
            create_rule_macros(writer, "draft")
        # Said first: history that may have been seen must never be cleared away as unpublished.
        writer.execute(_MARK_PUBLISHED.format("meta"))
        _replace(draft, workspace.results)
        readouts.remember()
        sweep(store)
    if is_all_seen:
        keep_receipt(workspace, settings, files)
    return _record_of(tables)


def publish_replay(
    session: DuckDBPyConnection, tables: dict[str, DuckDBPyRelation], checks: DuckDBPyRelation
) -> pa.Table:
    """Put a replay's tables into the results, and leave all others as they are."""
    _refuse_unless_current(session, checks, is_all_seen=False)
    workspace = workspace_of(session)
    draft = _new_draft(workspace)
    if workspace.results.exists():
        shutil.copyfile(workspace.results, draft)
    with session.cursor() as writer, _attached(writer, draft):
        _copy(writer, tables)
        _describe(writer, tables, views=[])
    _replace(draft, workspace.results)
    return _record_of(tables)


def _record_of(tables: Collection[str]) -> pa.Table:
    return pa.table({"table_name": list(tables), "published_at": [datetime.now(UTC)] * len(tables)})


def _new_draft(workspace: Workspace) -> Path:
    draft = workspace.private / "results.draft.duckdb"
    for leftover in workspace.private.glob(f"{draft.name}*"):
        leftover.unlink()
    return draft


@contextmanager
def _attached(writer: DuckDBPyConnection, draft: Path) -> Iterator[None]:
    """The file as the database `draft`. Afterwards it is whole, and on the disk."""
    writer.execute(f"attach {literal(draft)} as draft (storage_version '{_STORAGE_VERSION}')")
    try:
        yield
        writer.execute("checkpoint draft")
    finally:
        writer.execute("detach draft")
    with draft.open("rb+") as file:
        os.fsync(file.fileno())


def _copy(writer: DuckDBPyConnection, tables: dict[str, DuckDBPyRelation]) -> None:
    with transaction(writer):
        for name, relation in tables.items():
            writer.execute(f"create or replace table draft.{name} as {relation.sql_query()}")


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
    writer: DuckDBPyConnection, tables: dict[str, DuckDBPyRelation], views: list[str]
) -> None:
    """Copy the project's descriptions into comments on the draft's tables and columns."""
    models, statements = _descriptions(), []
    for table, relation in tables.items():
        model, kind = models[table], "view" if table in views else "table"
        ours = {column["name"]: column["description"] for column in model["columns"]}
        comments = {f"{kind} draft.{table}": model["description"]} | {
            f"column draft.{table}.{identifier(column)}": ours.get(column)
            or model["config"]["meta"]["other_columns"]
            for column in relation.columns
        }
        statements += [
            f"comment on {on} is {literal(text.strip())}" for on, text in comments.items()
        ]
    with transaction(writer):
        writer.execute("; ".join(statements))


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
