"""Run suites on tables, and give one row for each expectation."""

import json
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.suites import Suite
from wearhouse.errors import WearhouseError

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
    *("file", "file_row", "asset_id", "readout_time", "kind"),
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
            frame = _columns_in_use(suite, tables[suite.table], user_names)
            if len(frame):
                batch = _pandas_batches().get_batch({"dataframe": frame})
                findings += _validate(suite, batch, frame, parameters)
    return findings


def as_table(findings: list[Finding]) -> pa.Table:
    return pa.Table.from_pylist([vars(finding) for finding in findings], SCHEMA)


@cache
def _pandas_batches() -> Any:
    os.environ["GX_ANALYTICS_ENABLED"] = "false"
    import great_expectations as gx
    from great_expectations.data_context.types.base import ProgressBarsConfig

    logging.getLogger("great_expectations").addHandler(logging.NullHandler())
    logging.getLogger("great_expectations").propagate = False
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("warehouse").add_dataframe_asset("table")
    return asset.add_batch_definition_whole_dataframe("whole")


def _columns_in_use(
    suite: Suite, table: DuckDBPyRelation, user_names: Mapping[str, str]
) -> pd.DataFrame:
    """Only the columns that the suite mentions reach pandas: all readouts would not fit."""
    text = json.dumps(suite.expectations, default=str)
    needs_all = "expect_table_column" in text
    columns = [
        column
        for column in table.columns
        if needs_all
        or column in (*_ROW_NAMES, "load_id")
        or json.dumps(user_names.get(column, column))[1:-1] in text
    ]
    rows = table.select(*columns).to_arrow_table()
    return rows.to_pandas(self_destruct=True, split_blocks=True).rename(columns=user_names)


def _validate(
    suite: Suite, batch: Any, frame: pd.DataFrame, parameters: Mapping[str, Any]
) -> Iterator[Finding]:
    for number, entry in enumerate(suite.expectations, 1):
        place = f"{suite.path}, expectation {number}"
        outcome = batch.validate(
            _expectation(entry, place),
            expectation_parameters=dict(parameters),
            result_format={"result_format": "BASIC"},
        )
        if crash := _crash(outcome.exception_info):
            raise WearhouseError(f"{place} could not run: {crash} Correct or remove it.")
        column = entry.get("kwargs", {}).get("column")
        name = entry.get("description") or " ".join(filter(None, [entry["type"], column]))
        finding = Finding(suite.table, name, entry["type"])
        if outcome.success:
            yield finding
            continue
        is_error = entry.get("severity", "critical") == "critical"
        result = batch.validate(
            _expectation(entry, place),
            expectation_parameters=dict(parameters),
            result_format={"result_format": "COMPLETE" if is_error else "SUMMARY"},
        ).result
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


def _expectation(entry: dict[str, Any], place: str) -> Any:
    from great_expectations.exceptions.exceptions import GreatExpectationsError
    from great_expectations.expectations.expectation_configuration import ExpectationConfiguration

    try:
        return ExpectationConfiguration(**{"kwargs": {}} | entry).to_domain_obj()
    except (GreatExpectationsError, TypeError, ValueError) as error:
        reason = " ".join(str(error).split())
        raise WearhouseError(f"{place} is not valid: {reason}. Correct or remove it.") from None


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
