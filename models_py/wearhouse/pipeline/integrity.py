"""Stop a run that would lose history or overwrite a user's file, before it changes anything."""

import re

import duckdb
from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import has_table
from wearhouse.results.reading import open_results
from wearhouse.workspace import Workspace

_HEADER_BYTES = 3 * 4096
# A file that another program holds, or that this account may not read, can still be whole.
_OUT_OF_REACH = re.compile("Could not set lock|Cannot open file|different configuration")
# Tables and columns that every release has published: in a build, and in a replay by itself.
_SIGNATURES = (
    {("runs", "run_id"), ("loads", "load_id"), ("data_checks", "expectation")},
    {("replay_costs", "policy"), ("replay_decisions", "reviewed_at")},
)
_PUBLISHED_RUNS = "from meta.runs where status in ('published', 'replayed')"
_TABLE = """format('"{}"."{}"', schema_name, table_name)"""
_KEYS = f"""
    select {_TABLE}, constraint_column_names[1] from duckdb_constraints()
    where constraint_type = 'PRIMARY KEY'
"""
_LAST_BLOCK = """
    select max(greatest(block_id, list_max(additional_block_ids))) from pragma_storage_info(?)
"""


def require_intact(workspace: Workspace) -> None:
    """Require a whole warehouse behind any results, and results that Wearhouse wrote.

    It opens the warehouse if there is one, so the caller must then hold the workspace's lock.
    """
    has_loads, has_published = _history(workspace)
    is_ours = _are_our_results(workspace)
    # Results that cannot be read are taken for ours only where a run has put some.
    if workspace.results.exists() and not (has_published if is_ours is None else is_ours):
        raise WearhouseError(
            f"{workspace.results} is not a file that Wearhouse can tell for its own, and a run "
            "would replace it. Move or rename it; nothing was changed."
        )
    if is_ours and not has_loads:
        raise _lost(workspace, "holds no loads" if workspace.warehouse.exists() else "is missing")


def _are_our_results(workspace: Workspace) -> bool | None:
    """None if there are none, or they cannot be read."""
    try:
        with open_results(workspace) as results:
            query = "select table_name, column_name from duckdb_columns() where not internal"
            columns = set(results.sql(query).fetchall())
    except (WearhouseError, duckdb.Error):
        return None
    return any(signature <= columns for signature in _SIGNATURES)


def _history(workspace: Workspace) -> tuple[bool, bool]:
    """Whether the warehouse has loaded files, and has published. Raises if it is damaged."""
    if not workspace.warehouse.exists():
        return False, False
    try:
        with duckdb.connect(workspace.warehouse, read_only=True) as session:
            if _is_cut_short(session, workspace.warehouse.stat().st_size):
                raise _lost(workspace, "is cut short")
            runs = has_table(session, "meta.runs") and session.sql(_PUBLISHED_RUNS).fetchall()
            return has_table(session, "store.loads"), bool(runs)
    except duckdb.Error as error:
        if _OUT_OF_REACH.search(str(error)):
            return True, True
        raise _lost(workspace, f"is damaged ({str(error).splitlines()[0]})") from None


def _is_cut_short(session: DuckDBPyConnection, size: int) -> bool:
    """DuckDB opens a file whose end is missing, and fails only when it reads from there."""
    ((block_size, total, used),) = session.sql(
        "select block_size, total_blocks, used_blocks from pragma_database_size()"
    ).fetchall()
    present = (size - _HEADER_BYTES) // block_size
    if present >= total:
        return False
    # A whole file may be shorter too: DuckDB trims free blocks off its end, and still counts them.
    tables = session.sql(f"select {_TABLE} from duckdb_tables()").fetchall()
    # No listing has an index's blocks, but a look-up by key fails without them.
    for table, key in session.sql(_KEYS).fetchall():
        for (value,) in session.sql(f"select {key} from {table} limit 1").fetchall():
            session.execute(f"from {table} where {key} = ?", [value]).fetchall()
    blocks = [session.execute(_LAST_BLOCK, table).fetchall()[0][0] or 0 for table in tables]
    return bool(present < used or present <= max(blocks, default=0))


def _lost(workspace: Workspace, fault: str) -> WearhouseError:
    private, results = workspace.private, workspace.results
    start_again = f"move {private} away"
    if results.exists():
        start_again = (
            f"move away both {private} and {results}, and keep the latter: it holds the last "
            "copy of archived files' rows and of the history"
        )
    return WearhouseError(
        f"{workspace.warehouse} {fault}. It keeps the loaded rows, the models and the history, so "
        f"nothing was changed.\nRestore {private} from a backup. Or, to start again from the "
        f"input files that are still there, {start_again}."
    )
