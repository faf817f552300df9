"""The parts of the target `spark` that need no Spark. `make test-spark` runs the rest."""

import sys
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wearhouse.checks.suites import Suite
from wearhouse.checks.validation import run_checks
from wearhouse.errors import WearhouseError
from wearhouse.pipeline import spark_requirements
from wearhouse.pipeline.running import build
from workspaces import make_workspace, random_fleet

EXPECTATIONS = [
    ("values_to_be_between", {"column": "heat", "max_value": 6}),
    ("values_to_be_between", {"column": "heat", "max_value": 6, "mostly": 0.6}),
    ("values_to_be_unique", {"column": "heat"}),
    ("mean_to_be_between", {"column": "heat", "max_value": 5}),
]


@dataclass
class InParts:
    rows: duckdb.DuckDBPyRelation

    @property
    def columns(self):
        return self.rows.columns

    def collect(self, columns):
        return self.rows.select(*columns)

    def in_parts(self, columns, work):
        return [work(self.rows.filter(f"asset_id = '{id}'").select(*columns)) for id in "cab"]


@settings(derandomize=True, deadline=None, max_examples=8)
@given(
    st.lists(st.tuples(st.integers(1, 2), st.sampled_from("abc"), st.integers(0, 12)), min_size=15)
)
def test_a_table_checked_in_parts_gives_the_findings_of_the_whole(rows):
    frame = pd.DataFrame(rows, columns=["load_id", "asset_id", "signal_1"])
    table = duckdb.connect().from_df(frame.assign(file_row=frame.index + 1))
    entries = [{"type": f"expect_column_{kind}", "kwargs": own} for kind, own in EXPECTATIONS]
    key = {"column_list": ["asset_id", "heat"]}
    entries.append({"type": "expect_compound_columns_to_be_unique", "kwargs": key})
    suites, names = [Suite(Path("readouts.yml"), "readouts", entries)], {"signal_1": "heat"}

    whole = run_checks(suites, {"readouts": table}, names, {})
    assert any(finding.by_load for finding in whole)
    assert run_checks(suites, {"readouts": InParts(table)}, names, {}) == whole


@pytest.mark.parametrize(("has_extra", "named"), [(False, r"\[spark\]"), (True, "Java 17")])
def test_what_spark_lacks_is_said_in_one_line(tmp_path, monkeypatch, has_extra, named):
    monkeypatch.setattr(spark_requirements, "find_spec", lambda _: has_extra)
    monkeypatch.setenv("JAVA_HOME", str(tmp_path))
    with pytest.raises(WearhouseError, match=rf"\A[^\n]*{named}[^\n]*\Z"):
        build(make_workspace(tmp_path, *random_fleet(0, assets=5)), target="spark")


def test_the_default_target_leaves_pyspark_unloaded(tmp_path, monkeypatch):
    for name in ("pyspark", "dbt.adapters.spark", "wearhouse.spark"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(WearhouseError, match="failures to learn from"):
        build(make_workspace(tmp_path, *random_fleet(0, assets=5)))
