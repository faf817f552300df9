"""Run a workspace's suites on tables of its warehouse."""

from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.checks.suites import read_suites
from wearhouse.checks.validation import run_checks
from wearhouse.warehouse.context import workspace_of


def check_tables(
    session: DuckDBPyConnection,
    settings: DuckDBPyRelation,
    tables: Mapping[str, DuckDBPyRelation],
    *columns: DuckDBPyRelation,
) -> pa.Table:
    """`columns` are the tables that give numbered columns their users' names."""
    user_names = dict(
        row for table in columns for row in table.select("column_name, published_name").fetchall()
    )
    ((last_class, last_label),) = settings.select("len(horizons), len(label_horizons)").fetchall()
    parameters = {"last_class": last_class, "known_labels": list(range(last_label + 1))}
    return run_checks(read_suites(workspace_of(session)), tables, user_names, parameters)
