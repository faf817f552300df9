"""Copy the marts into a new `results.duckdb`, and put it in place with one rename."""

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
from wearhouse.helpers.atomic_writes import flush_to_disk
from wearhouse.helpers.sql_text import identifier, literal
from wearhouse.helpers.tables import has_table, transaction
from wearhouse.ingest.contents import is_as_seen, read_seen
from wearhouse.ingest.inputs import input_files
from wearhouse.ingest.store import Store
from wearhouse.steps.linked_readouts import are_too_many_to_copy, link_readouts
from wearhouse.steps.published_readouts import PublishedReadouts
from wearhouse.steps.receipt import Receipt
from wearhouse.steps.rule_macros import create_rule_macros
from wearhouse.steps.run import Run
from wearhouse.steps.spark_files import sweep
from wearhouse.workspace import DBT_PROJECT, Workspace

# The oldest format that has all we need, so that DuckDB 1.x clients can open the file.
_STORAGE_VERSION = "v1.2.0"
_MARK_PUBLISHED = (
    "update {}.runs set status = 'published', finished_at = now() where status = 'running'"
)


def publish(run: Run, names: DuckDBPyRelation) -> pa.Table:
    """Publish the tables of these names, and return a record of them."""
    workspace, draft = run.workspace, _new_draft(run.workspace)
    with run.session.cursor() as writer:
        tables = {name: writer.table(name) for (name,) in names.fetchall()}
        # A build has no part in the latest replay's tables, but carries them on.
        if has_table(writer, "main.replay_costs"):
            tables |= {name: writer.table(name) for name in ("replay_decisions", "replay_costs")}
        store = Store(writer, workspace.spark_files)
        is_linked = run["has_fleet"] and run.engine.is_spread and are_too_many_to_copy(store)
        copied = run["has_fleet"] and not is_linked and PublishedReadouts(Run(writer, run.table))
        if copied:
            copied.start_draft(draft)
        with _attached(writer, draft):
            if copied:
                copied.write()
            elif is_linked:
                link_readouts(store)
            _copy(writer, {name: own for name, own in tables.items() if name != "readouts"})
            _describe(writer, tables, views=["readouts"] if is_linked else [])
            # This run can only be seen in the file if it did publish.
            writer.execute(_MARK_PUBLISHED.format("draft"))
            if "rules" in tables:
                create_rule_macros(writer, "draft")
        # Said first: history that may have been seen must never be cleared away as unpublished.
        writer.execute(_MARK_PUBLISHED.format("meta"))
        _replace(draft, workspace.results)
        if copied:
            copied.remember()
        sweep(store)
        # A file that has landed or changed during the run is left for the next.
        files, seen = input_files(workspace, run.settings), read_seen(writer)
    is_all_seen = len(seen) == len({file.name for file in files}) and all(
        is_as_seen(file, seen) for file in files
    )
    Receipt(workspace, run["setup_key"]).keep(files if is_all_seen else None)
    return _record_of(tables)


def publish_replay(run: Run, tables: dict[str, DuckDBPyRelation]) -> pa.Table:
    """Put a replay's tables into the results, and leave all others as they are."""
    results, draft = run.workspace.results, _new_draft(run.workspace)
    if results.exists():
        shutil.copyfile(results, draft)
    with run.session.cursor() as writer, _attached(writer, draft):
        _copy(writer, tables)
        _describe(writer, tables, views=[])
    _replace(draft, results)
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
    """Attach the file as the database `draft`. Afterwards it is whole, and on the disk."""
    writer.execute(f"attach {literal(draft)} as draft (storage_version '{_STORAGE_VERSION}')")
    try:
        yield
        writer.execute("checkpoint draft")
    finally:
        writer.execute("detach draft")
    flush_to_disk(draft)


def _copy(writer: DuckDBPyConnection, tables: dict[str, DuckDBPyRelation]) -> None:
    with transaction(writer):
        for name, relation in tables.items():
            writer.execute(f"create or replace table draft.{name} as {relation.sql_query()}")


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
