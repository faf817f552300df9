"""An empty table is judged by expectations on the whole, and by none that go row by row."""

from pathlib import Path

import duckdb

from wearhouse.checks.suites import Suite, read_suites
from wearhouse.checks.validation import run_checks

EMPTY = "select 1 as load_id, 'a' as asset_id, 1.0::double as event_time limit 0"


def test_row_counts_and_aggregates_run():
    entries = [
        ("table_row_count_to_be_between", {"min_value": 1}),
        ("table_row_count_to_be_between", {"max_value": 9}),
        ("column_unique_value_count_to_be_between", {"column": "asset_id", "min_value": 1}),
        ("column_max_to_be_between", {"column": "event_time", "min_value": 1}),
        ("column_to_exist", {"column": "asset_id"}),
        ("column_values_to_not_be_null", {"column": "asset_id"}),
    ]
    expectations = [{"type": f"expect_{kind}", "kwargs": kwargs} for kind, kwargs in entries]
    suite = Suite(Path("events.yml"), "events", expectations)
    findings = run_checks([suite], {"events": duckdb.sql(EMPTY)}, {}, {})
    assert [each.status for each in findings] == ["error", "passed", "error", "error", "passed"]
    assert "fails: found 0." in findings[0].summary


def test_built_in_suites_say_nothing_of_an_unused_role():
    roles = ["outcomes", "events", "labels", "attributes", "actions", "snapshots"]
    tables = dict.fromkeys(roles, duckdb.sql(EMPTY))
    assert run_checks(read_suites(None), tables, {}, {}) == []
