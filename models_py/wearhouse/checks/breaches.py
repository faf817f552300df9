"""Find where a table, or a part of one, breaks expectations."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Self

import pandas as pd
from duckdb import DuckDBPyRelation

from wearhouse.checks.library import pandas_batches, read_expectation
from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier

EXAMPLES = 5
ROW_NAMES = (
    *("file", "file_row", "asset_id", "readout_time", "event_kind"),
    *("signal", "column_name", "target"),
)
"""The columns that tell a reader which row is meant."""
_ORDER = ("load_id", *ROW_NAMES)
# These judge a row by the others, though Great Expectations reports them row by row.
_COMPARES_ROWS = re.compile(r".*(be_unique|creasing|z_scores.*|_type|_type_list)")


@dataclass(frozen=True)
class Breach:
    """How a table fails one expectation: how badly, how often, and in which rows."""

    is_error: bool
    observed: str
    count: int
    rows: pd.DataFrame
    """The first few at fault, of each load. None of an expectation on the table as a whole."""
    counts_by_load: Counter[int] = field(default_factory=Counter)

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        """Merge the breaches of one expectation that were found in parts of a table."""
        rows = pd.concat(part.rows for part in parts)
        return replace(
            parts[0],
            count=sum(part.count for part in parts),
            rows=rows.sort_values([name for name in _ORDER if name in rows]),
            counts_by_load=sum((part.counts_by_load for part in parts), Counter()),
        )


Breaches = dict[int, Breach | None]
"""By the expectation's number in its suite. A table without rows has none that go row by row."""


@dataclass(frozen=True)
class Examination:
    """A suite's expectations, ready to be checked on a table or on a part of one."""

    path: Path
    entries: dict[int, dict[str, Any]]
    user_names: Mapping[str, str]
    parameters: Mapping[str, Any]

    def of(self, rows: DuckDBPyRelation) -> Breaches:
        """Check the rows, and return each expectation's breach, or None where it holds.

        Only the columns that the suite mentions reach pandas: all readouts would not fit.
        """
        mentioned = self._frame(rows.select(*self._mentioned(rows.columns, rows.columns[:1])))
        numbers = [n for n in self.entries if not (mentioned.empty and self._is_row_by_row(n))]

        @cache
        def in_order() -> pd.DataFrame:
            """For a finding to name the first rows at fault."""
            order = ", ".join(identifier(name) for name in _ORDER if name in rows.columns)
            ordered = rows.order(order) if order else rows
            return self._frame(ordered.select(*self.needed(rows.columns)))

        return {number: self._breach(number, mentioned, in_order) for number in numbers}

    def needed(self, columns: list[str]) -> list[str]:
        """Return the columns that the suite mentions, and those that identify a row."""
        return self._mentioned(columns, list(_ORDER))

    def split(self) -> tuple[Self, Self]:
        """Split into the expectations that can be checked asset by asset, and the rest."""
        by_asset = {n: entry for n, entry in self.entries.items() if self._is_by_asset(n)}
        others = {n: entry for n, entry in self.entries.items() if n not in by_asset}
        return replace(self, entries=by_asset), replace(self, entries=others)

    def _is_row_by_row(self, number: int) -> bool:
        return bool(getattr(self._expectation(number), "map_metric", None))

    def _is_by_asset(self, number: int) -> bool:
        expectation, kind = self._expectation(number), self.entries[number]["type"]
        if not self._is_row_by_row(number) or getattr(expectation, "mostly", 1) != 1:
            return False
        key = getattr(expectation, "column_list", [])
        return "asset_id" in key or not _COMPARES_ROWS.fullmatch(kind)

    def _breach(
        self, number: int, mentioned: pd.DataFrame, in_order: Callable[[], pd.DataFrame]
    ) -> Breach | None:
        outcome = self._validate(number, mentioned, "BOOLEAN_ONLY")
        if crash := _crash(outcome.exception_info):
            raise WearhouseError(
                f"{self._place(number)} could not run: {crash} Correct or remove it."
            )
        if outcome.success:
            return None
        is_error = self.entries[number].get("severity", "critical") == "critical"
        result = self._validate(number, in_order(), "COMPLETE" if is_error else "SUMMARY").result
        found = result.get("unexpected_index_list") or result.get("partial_unexpected_index_list")
        rows, observed = in_order().loc[found or []], str(result.get("observed_value"))[:200]
        breach = Breach(is_error, observed, result.get("unexpected_count", 0), rows.head(EXAMPLES))
        if not is_error or "load_id" not in rows:
            return breach
        counts = Counter(rows["load_id"].tolist())
        return replace(breach, rows=rows.groupby("load_id").head(EXAMPLES), counts_by_load=counts)

    def _validate(self, number: int, frame: pd.DataFrame, detail: str) -> Any:
        batch, parameters = pandas_batches().get_batch({"dataframe": frame}), dict(self.parameters)
        return batch.validate(
            self._expectation(number), expectation_parameters=parameters, result_format=detail
        )

    def _expectation(self, number: int) -> Any:
        return read_expectation(self.entries[number], self._place(number))

    def _place(self, number: int) -> str:
        return f"{self.path}, expectation {number}"

    def _mentioned(self, columns: list[str], also: list[str]) -> list[str]:
        entries = self.entries.values()
        text = json.dumps([entry.get("kwargs") for entry in entries], default=str)
        needs_all = any("expect_table_column" in str(entry["type"]) for entry in entries)
        return [
            column
            for column in columns
            if needs_all
            or column in also
            or json.dumps(self.user_names.get(column, column))[1:-1] in text
        ]

    def _frame(self, rows: DuckDBPyRelation) -> pd.DataFrame:
        frame = rows.to_arrow_table().to_pandas(self_destruct=True, split_blocks=True)
        return frame.rename(columns=self.user_names)


def _crash(info: dict[str, Any]) -> str | None:
    """The message of a crash, which Great Expectations reports flat or under a metric."""
    for part in [info] if "raised_exception" in info else info.values():
        if part["raised_exception"]:
            return " ".join(str(part["exception_message"]).split())
    return None
