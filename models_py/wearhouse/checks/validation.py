"""Run suites on tables, and give one row for each expectation."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from wearhouse.checks.breaches import EXAMPLES, ROW_NAMES, Breach, Breaches, Examination
from wearhouse.checks.library import forget_frames
from wearhouse.checks.suites import Suite
from wearhouse.helpers.wording import counted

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


class SpreadRows(Protocol):
    """A table that lies on many machines."""

    @property
    def columns(self) -> list[str]:
        """The table's column names."""

    def collect(self, columns: list[str]) -> DuckDBPyRelation:
        """Bring these columns of all rows to this machine."""

    def in_parts(
        self, columns: list[str], work: Callable[[DuckDBPyRelation], Breaches]
    ) -> list[Breaches]:
        """Run `work` on each part of the table. A part holds whole assets."""


Rows = DuckDBPyRelation | SpreadRows


@dataclass(frozen=True)
class Finding:
    """The outcome of one expectation: passed, or a warning or error with examples."""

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
    tables: Mapping[str, Rows],
    user_names: Mapping[str, str],
    parameters: Mapping[str, Any],
    unit_seconds: int | None = None,
) -> list[Finding]:
    """Run each suite on its table, and return a finding for each expectation.

    `user_names` gives numbered columns the names that expectations know them by. Where times are
    dates, `unit_seconds` is the length of the unit that they are counted in.
    """
    findings: list[Finding] = []
    for suite in suites:
        if suite.table in tables and suite.expectations:
            entries = dict(enumerate(suite.expectations, 1))
            examination = Examination(suite.path, entries, user_names, parameters)
            parts = list(_examine(examination, tables[suite.table]))
            for number, entry in entries.items():
                if results := [part[number] for part in parts if number in part]:
                    breaches = [_dated(found, unit_seconds) for found in filter(None, results)]
                    findings.append(_finding(suite, entry, breaches))
    forget_frames()
    return findings


def as_table(findings: list[Finding]) -> pa.Table:
    """Return the findings as a table, without their summaries by load."""
    return pa.Table.from_pylist([vars(finding) for finding in findings], SCHEMA)


def _examine(examination: Examination, rows: Rows) -> Iterator[Breaches]:
    if isinstance(rows, DuckDBPyRelation):
        yield examination.of(rows)
        return
    by_asset, whole = examination.split()
    if by_asset.entries:
        yield from rows.in_parts(by_asset.needed(rows.columns), by_asset.of)
    if whole.entries:
        yield whole.of(rows.collect(whole.needed(rows.columns)))


def _dated(breach: Breach, unit_seconds: int | None) -> Breach:
    """The breach with its rows' times as people write them."""
    if not unit_seconds or "readout_time" not in breach.rows:
        return breach
    times = pd.to_datetime((breach.rows["readout_time"] * unit_seconds).round(), unit="s")
    written = times.dt.strftime("%Y-%m-%d %H:%M:%S UTC")
    return replace(breach, rows=breach.rows.assign(readout_time=written))


def _finding(suite: Suite, entry: dict[str, Any], breaches: list[Breach]) -> Finding:
    column = entry.get("kwargs", {}).get("column")
    name = entry.get("description") or " ".join(filter(None, [entry["type"], column]))
    finding = Finding(suite.table, name, entry["type"])
    if not breaches:
        return finding
    breach = Breach.joined(breaches)
    finding = replace(finding, status="error" if breach.is_error else "warning")
    if breach.rows.empty:
        return _summarised(finding, entry, None, f"found {breach.observed}")
    if (entry.get("meta") or {}).get("in_words"):
        return _in_words(finding, entry, breach.count, breach.rows[column].head(3).tolist())
    for load_id, count in breach.counts_by_load.items():
        examples = _examples(breach.rows[breach.rows["load_id"] == load_id], column)
        finding.by_load[load_id] = str(_summarised(finding, entry, count, examples).summary)
    return _summarised(finding, entry, breach.count, _examples(breach.rows, column))


def _summarised(
    finding: Finding, entry: dict[str, Any], count: int | None, examples: str
) -> Finding:
    rows = f" in {counted(count, 'row')}" if count else ""
    remedy = (entry.get("meta") or {}).get("remedy", "")
    summary = f'{finding.table_name}: "{finding.check_name}" fails{rows}: {examples}. {remedy}'
    return replace(finding, failing_rows=count, examples=examples, summary=summary.strip())


def _in_words(finding: Finding, entry: dict[str, Any], count: int, sentences: list[str]) -> Finding:
    """Summarise a breach by quoting its column, whose cells are sentences."""
    examples, more = " ".join(sentences), count - len(sentences)
    parts = [examples, f"And {more:,} more." * bool(more), entry["meta"].get("remedy", "").strip()]
    summary = " ".join(filter(None, parts))
    return replace(finding, failing_rows=count, examples=examples, summary=summary)


def _examples(rows: pd.DataFrame, column: str | None) -> str:
    shown = [name for name in dict.fromkeys([*ROW_NAMES, column]) if name in rows]
    return "; ".join(
        ", ".join(f"{name} {_cell(value)}" for name, value in row.items())
        for row in rows[shown].head(EXAMPLES).to_dict("records")
    )


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "empty"
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 1 else f"{value:.15g}"
    return str(value)
