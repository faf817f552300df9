"""Small chores on a DuckDB connection."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import pyarrow as pa


def has_table(session: DuckDBPyConnection, name: str) -> bool:
    """Return whether a table exists. `name` includes its schema."""
    query = (
        "select 1 from duckdb_tables() "
        "where database_name = current_database() and schema_name || '.' || table_name = ?"
    )
    return bool(session.execute(query, [name]).fetchall())


def definition_of(session: DuckDBPyConnection, view: str) -> str:
    """Return the query of a view in `main`."""
    query = (
        "select sql from duckdb_views() "
        "where database_name = current_database() and schema_name = 'main' and view_name = ?"
    )
    return session.execute(query, [view]).fetchall()[0][0].partition(" AS ")[2].rstrip("; \n")


def replace_table(session: DuckDBPyConnection, name: str, rows: "pa.Table") -> None:
    """Create or replace a table with these Arrow rows."""
    session.register("new_rows", rows)
    session.execute(f"create or replace table {name} as from new_rows")
    session.unregister("new_rows")


def rows_of(relation: duckdb.DuckDBPyRelation) -> list[dict[str, Any]]:
    """Fetch all rows of a relation, each as a dict by column name."""
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


@contextmanager
def transaction(session: DuckDBPyConnection) -> Iterator[None]:
    """Run the block in a transaction, and roll it back on any exception."""
    session.begin()
    try:
        yield
    except BaseException:
        # A full disk leaves nothing to roll back, and is the error to report.
        with suppress(duckdb.Error):
            session.rollback()
        raise
    session.commit()
