"""Run suites on tables, and give one row for each expectation."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.library import forget_frames, pandas_batches, read_expectation
from wearhouse.checks.suites import Suite
from wearhouse.errors import WearhouseError
from wearhouse.sql_text import identifier

SCHEMA = pa.schema(
    {
        "table_name": pa.string(),
        "check_name": pa.string(),
        "expectation": pa.string(),
        "status": pa.string(),
        "failing_rows": pa.int64(),
        "examples": pa.string(),
        "summary": pa.string(),
    }
)
_EXAMPLES = 5
# The columns that tell a reader which row is meant.
_ROW_NAMES = (
    *("file", "file_row", "asset_id", "readout_time", "event_kind"),
    *("signal", "column_name", "target"),
)


@dataclass(frozen=True)
class Finding:
    table_name: str
    check_name: str
    expectation: str
    status: str = "passed"
    failing_rows: int | None = 0
    examples: str | None = None
    summary: str | None = None
    by_load: dict[int, str] = field(default_factory=dict)
    """For an error in rows of files: a summary of each load's own rows."""


def run_checks(
    suites: list[Suite],
    tables: Mapping[str, DuckDBPyRelation],
    user_names: Mapping[str, str],
    parameters: Mapping[str, Any],
) -> list[Finding]:
    """`user_names` gives numbered columns the names that expectations know them by."""
    findings: list[Finding] = []
    for suite in suites:
        if suite.table in tables and suite.expectations:
            table = _Table(suite, tables[suite.table], user_names)
            if len(table.mentioned):
                findings += _validate(suite, table, parameters)
            del table
    forget_frames()
    return findings


def as_table(findings: list[Finding]) -> pa.Table:
    return pa.Table.from_pylist([vars(finding) for finding in findings], SCHEMA)


@dataclass
class _Table:
    """Only the columns that the suite mentions reach pandas: all readouts would not fit."""

    suite: Suite
    rows: DuckDBPyRelation
    user_names: Mapping[str, str]

    @cached_property
    def mentioned(self) -> pd.DataFrame:
        return self._frame(self.rows.columns[:1])

    @cached_property
    def with_row_names(self) -> pd.DataFrame:
        """In a fixed order, for a finding to name the first rows at fault."""
        names = [name for name in ("load_id", *_ROW_NAMES) if name in self.rows.columns]
        return self._frame(names, order=", ".join(map(identifier, names)))

    def _frame(self, also: list[str], order: str = "") -> pd.DataFrame:
        text = json.dumps([entry.get("kwargs") for entry in self.suite.expectations], default=str)
        needs_all = any("expect_table_column" in str(e["type"]) for e in self.suite.expectations)
        columns = [
            column
            for column in self.rows.columns
            if needs_all
            or column in also
            or json.dumps(self.user_names.get(column, column))[1:-1] in text
        ]
        rows = (self.rows.order(order) if order else self.rows).select(*columns).to_arrow_table()
        return rows.to_pandas(self_destruct=True, split_blocks=True).rename(columns=self.user_names)


def _validate(suite: Suite, table: _Table, parameters: Mapping[str, Any]) -> Iterator[Finding]:
    def validate(expectation: Any, frame: pd.DataFrame, detail: str) -> Any:
        return (
            pandas_batches()
            .get_batch({"dataframe": frame})
            .validate(expectation, expectation_parameters=dict(parameters), result_format=detail)
        )

    for number, entry in enumerate(suite.expectations, 1):
        place = f"{suite.path}, expectation {number}"
        outcome = validate(read_expectation(entry, place), table.mentioned, "BOOLEAN_ONLY")
        if crash := _crash(outcome.exception_info):
            raise WearhouseError(f"{place} could not run: {crash} Correct or remove it.")
        column = entry.get("kwargs", {}).get("column")
        name = entry.get("description") or " ".join(filter(None, [entry["type"], column]))
        finding = Finding(suite.table, name, entry["type"])
        if outcome.success:
            yield finding
            continue
        is_error = entry.get("severity", "critical") == "critical"
        frame, detail = table.with_row_names, "COMPLETE" if is_error else "SUMMARY"
        result = validate(read_expectation(entry, place), frame, detail).result
        finding = replace(finding, status="error" if is_error else "warning")
        positions = result.get("unexpected_index_list") or result.get(
            "partial_unexpected_index_list"
        )
        if not positions:
            found = f"found {str(result.get('observed_value'))[:200]}"
            yield _summarised(finding, entry, None, found)
            continue
        rows, count = frame.loc[positions], result.get("unexpected_count")
        if is_error and "load_id" in rows:
            for load_id, own in rows.groupby("load_id"):
                summary = _summarised(finding, entry, len(own), _examples(own, column)).summary
                finding.by_load[int(str(load_id))] = str(summary)
        yield _summarised(finding, entry, count, _examples(rows, column))


def _summarised(
    finding: Finding, entry: dict[str, Any], count: int | None, examples: str
) -> Finding:
    rows = f" in {count:,} row{'s' * (count > 1)}" if count else ""
    remedy = (entry.get("meta") or {}).get("remedy", "")
    summary = f'{finding.table_name}: "{finding.check_name}" fails{rows}: {examples}. {remedy}'
    return replace(finding, failing_rows=count, examples=examples, summary=summary.strip())


def _crash(info: dict[str, Any]) -> str | None:
    """Great Expectations reports a crash flat, or under the metric that crashed."""
    for part in [info] if "raised_exception" in info else info.values():
        if part["raised_exception"]:
            return " ".join(str(part["exception_message"]).split())
    return None


def _examples(rows: pd.DataFrame, column: str | None) -> str:
    shown = [name for name in dict.fromkeys([*_ROW_NAMES, column]) if name in rows]
    return "; ".join(
        ", ".join(f"{name} {_cell(value)}" for name, value in row.items())
        for row in rows[shown].head(_EXAMPLES).to_dict("records")
    )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "empty"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 1 else f"{value:.15g}"
    return str(value)
