"""The steps that judge the data: expectations on tables, and changes of unit."""

from collections.abc import Mapping

import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.unit_changes import find_unit_changes
from wearhouse.checks.validation import Rows, as_table
from wearhouse.ingest.file_checks import run_suites
from wearhouse.steps.run import Run


def check_tables(run: Run, tables: Mapping[str, Rows]) -> pa.Table:
    """Return a row for each expectation on these tables, which are named as their suites are."""
    own = run.workspace.expectations if run["workspace"] else None
    return as_table(run_suites(own, run.settings.fleet, run["calendar_seconds"], tables))


def unit_changes(run: Run, levels: DuckDBPyRelation) -> pa.Table:
    """Return the runs of periods in which a gauge jumped across the fleet."""
    return find_unit_changes(levels.df(), is_dated=bool(run["calendar_seconds"]))
