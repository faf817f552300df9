"""Run suites on tables, and give one row for each expectation."""

import json
import logging
import os
from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.suites import Suite
from wearhouse.errors import WearhouseError

_SCHEMA = pa.schema(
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
_ROW_NAMES = ("file", "file_row", "asset_id", "readout_time", "signal", "column_name", "target")


def run_checks(
    suites: list[Suite],
    tables: Mapping[str, DuckDBPyRelation],
    user_names: Mapping[str, str],
    parameters: Mapping[str, Any],
) -> pa.Table:
    """`user_names` gives numbered columns the names that expectations know them by."""
    batches = _pandas_batches()
    rows: list[dict[str, Any]] = []
    for suite in suites:
        if suite.table in tables and suite.expectations:
            frame = _columns_in_use(suite, tables[suite.table], user_names)
            if len(frame):
                batch = batches.get_batch({"dataframe": frame})
                rows += _validate(suite, batch, frame, parameters)
    return pa.Table.from_pylist(rows, _SCHEMA)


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
        or column in _ROW_NAMES
        or json.dumps(user_names.get(column, column))[1:-1] in text
    ]
    return table.select(*columns).to_arrow_table().to_pandas().rename(columns=user_names)


def _validate(
    suite: Suite, batch: Any, frame: pd.DataFrame, parameters: Mapping[str, Any]
) -> Iterator[dict[str, Any]]:
    for number, entry in enumerate(suite.expectations, 1):
        place = f"{suite.path}, expectation {number}"
        outcome = batch.validate(
            _expectation(entry, place),
            expectation_parameters=dict(parameters),
            result_format={"result_format": "SUMMARY", "partial_unexpected_count": _EXAMPLES},
        )
        if crash := _crash(outcome.exception_info):
            raise WearhouseError(f"{place} could not run: {crash} Correct or remove it.")
        column = entry.get("kwargs", {}).get("column")
        name = entry.get("description") or " ".join(filter(None, [entry["type"], column]))
        row = {"table_name": suite.table, "check_name": name, "expectation": entry["type"]}
        if outcome.success:
            yield row | {"status": "passed", "failing_rows": 0}
            continue
        count = outcome.result.get("unexpected_count")
        examples = _examples(outcome.result, frame, column)
        rows = f" in {count:,} row{'s' * (count > 1)}" if count else ""
        remedy = (entry.get("meta") or {}).get("remedy", "")
        yield row | {
            "status": "error" if entry.get("severity", "critical") == "critical" else "warning",
            "failing_rows": count,
            "examples": examples,
            "summary": f'{suite.table}: "{name}" fails{rows}: {examples}. {remedy}'.strip(),
        }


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


def _examples(result: dict[str, Any], frame: pd.DataFrame, column: str | None) -> str:
    positions = result.get("partial_unexpected_index_list")
    if not positions:
        return f"found {str(result.get('observed_value'))[:200]}"
    shown = [name for name in dict.fromkeys([*_ROW_NAMES, column]) if name in frame]
    return "; ".join(
        ", ".join(f"{name} {_cell(value)}" for name, value in row.items())
        for row in frame.loc[positions[:_EXAMPLES], shown].to_dict("records")
    )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "empty"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 1 else f"{value:.15g}"
    return str(value)
