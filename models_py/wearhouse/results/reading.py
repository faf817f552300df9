"""Read a workspace's published results."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.results.parts import why_unpublished
from wearhouse.workspace import Workspace

Row = dict[str, Any]
# DuckDB takes `with rules as (from rules)` for a circle when there is no such table.
_MISSING_TABLE = re.compile(r'Error: (?:Table with name |Circular reference to CTE ")(\w+)[ "]')


def open_results(workspace: Workspace) -> duckdb.DuckDBPyConnection:
    """Open a workspace's results, read-only."""
    if not workspace.results.is_file():
        raise WearhouseError(f"{workspace.results} does not exist yet. Run `wearhouse build`.")
    try:
        return duckdb.connect(
            workspace.results, read_only=True, config={"autoinstall_known_extensions": False}
        )
    except duckdb.Error as error:
        raise WearhouseError(
            f"{workspace.results} cannot be opened: {error}\nClose any program that has it open "
            "for writing, or build again."
        ) from None


@contextmanager
def users_queries(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open the results for a user's SQL, and raise its faults as `WearhouseError`."""
    with open_results(workspace) as results:
        try:
            yield results
        except duckdb.Error as error:
            raise WearhouseError(_absent_part(results, error) or str(error)) from None


def not_a_query() -> WearhouseError:
    """Return the error for SQL that holds no statement with rows."""
    return WearhouseError("That is not a query. Try: select * from work_list")


@contextmanager
def own_queries(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    """Open the results for Wearhouse's own SQL, and raise its faults with their remedy.

    That SQL fails only on an absent part, another version's file, or a workspace that has moved.
    """
    with open_results(workspace) as results:
        try:
            yield results
        except (duckdb.CatalogException, duckdb.BinderException) as error:
            raise WearhouseError(
                _absent_part(results, error)
                or f"{workspace.results} holds no build by this version of Wearhouse "
                f"({str(error).splitlines()[0]}). Run `wearhouse build`."
            ) from error
        except duckdb.IOException as error:
            raise WearhouseError(
                f"{workspace.results} cannot be read in full ({str(error).splitlines()[0]}). "
                "If the workspace has moved, refresh it."
            ) from error


def _absent_part(results: duckdb.DuckDBPyConnection, error: duckdb.Error) -> str | None:
    missing = _MISSING_TABLE.search(str(error))
    return why_unpublished(results, missing[1].lower()) if missing else None
