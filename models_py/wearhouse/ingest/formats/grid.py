"""Rows of text under a header, from a delimited file or a sheet. DuckDB reads them as CSV."""

import csv
import re
from abc import abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.header import Row
from wearhouse.ingest.formats.source import TEXT, Source, path_list
from wearhouse.ingest.formats.stray_rows import (
    TOTAL,
    TOTALS_FAULT,
    UNITS_FAULT,
    is_footer,
    is_units,
    stray_fault,
    telling_column,
    total_words,
)

LAST_ROWS = 30
_SAMPLE_CELLS = 12_000
_FEWEST_SAMPLE_ROWS = 20
_MISSHAPEN = "a misshapen row"


class Grid(Source):
    """A source whose cells are all text, and whose faults can be traced to a line."""

    delimiter: str
    line_word = "line"
    skipped_lines = 0
    """The number of lines above the first row, in the file that DuckDB reads."""
    _decimal_mark = ""
    """Set where DuckDB parses the numbers itself."""

    @abstractmethod
    def rows(self) -> Iterator[Row]:
        """Yield the rows below the header that are not empty, with their line numbers."""

    @abstractmethod
    def last_rows(self) -> list[list[str]]:
        """Return the last few rows, among which to look for totals and footers."""

    def plain_file(self, spare: Path) -> Path:
        """Return a UTF-8 file with one row to a line, written to `spare` if need be."""
        with spare.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=self.delimiter).writerows(row for _, row in self.rows())
        return spare

    def with_doubles(self, positions: Collection[int], mark: str) -> Self:
        """Return a copy in which DuckDB parses these columns itself, failing at any oddity."""
        clean = copy(self)
        clean.types = ["DOUBLE" if n in positions else TEXT for n in range(len(self.header))]
        clean._decimal_mark = mark
        return clean

    @property
    def shape(self) -> Hashable:
        return self.delimiter, self.skipped_lines

    def first_rows(self) -> list[list[str]]:
        count = max(_FEWEST_SAMPLE_ROWS, _SAMPLE_CELLS // len(self.header))
        return [row for _, row in islice(self.rows(), count)]

    def cells(self, position: int) -> Iterator[str]:
        return (row[position] for _, row in self.rows() if len(row) > position)

    def place_of_cell(self, position: int, cell: str) -> str:
        found = self._find(lambda row: row[position : position + 1] == [cell])
        if found and (
            fault := stray_fault(found[1], self.header, self._total_words, self._telling)
        ):
            raise WearhouseError(self._quoting(found, fault))
        if found and found == next(self.rows()) and is_units(found[1]):
            raise WearhouseError(self._quoting(found, UNITS_FAULT))
        return self._place(found)

    @contextmanager
    def scanning(self, sources: Sequence[Self]) -> Iterator[str]:
        for source in sources:
            source._refuse_footer()
        with TemporaryDirectory(prefix="wearhouse-") as folder:
            paths = [each.plain_file(Path(folder, f"{n}.csv")) for n, each in enumerate(sources)]
            yield self._query(paths)

    def explain(self, message: str) -> str | None:
        if self._decimal_mark and re.search(f"CSV|{_MISSHAPEN}|IO Error", message):
            return f"{self.label} does not hold clean numbers only."
        if not re.search(rf"CSV|{_MISSHAPEN}|null_padding|IO Error|unicode", message):
            return None
        found = self._find(lambda row: bool(self._fault(row)))
        if found:
            return self._quoting(found, str(self._fault(found[1])))
        return (
            f"{self.label} cannot be read: {message.splitlines()[0]} Look for a stray quote or a "
            "line break inside a cell, or export the file again."
        )

    @cached_property
    def _total_words(self) -> list[str]:
        return total_words(self.first_rows(), self.header)

    @cached_property
    def _telling(self) -> int | None:
        return telling_column(self.first_rows(), self.header)

    def _query(self, paths: list[Path]) -> str:
        columns = {f"c{position}": kind for position, kind in enumerate(self.types)}
        named = [f"c{position}" for position, name in enumerate(self.header) if name]
        if self._decimal_mark:
            options, faults = f"decimal_separator = '{self._decimal_mark}'", []
        else:
            # Strict mode refuses mixed line ends and lines of spaces, so rows are measured here:
            # an absent cell is NULL where an empty one is not, and a spare column shows a long row.
            columns[f"c{len(columns)}"] = TEXT
            options = "nullstr = chr(1), strict_mode = false, null_padding = true"
            faults = [f"{named[-1]} is null", f"contains({named[-1]}, chr(10))"]
        is_blank = {
            column: f"coalesce(trim({column}), '') = ''" if kind == TEXT else f"{column} is null"
            for column, kind in list(columns.items())[int(named[0][1:]) :]
        }
        faults += [f"not {is_blank[column]}" for column in sorted(is_blank.keys() - named)]
        if self._telling is not None and columns[named[0]] == TEXT:
            is_total = f"regexp_full_match(trim({named[0]}), {literal(TOTAL)})"
            faults.append(f"case when {is_blank[f'c{self._telling}']} then {is_total} end")
            faults.append(f"list_contains({self._total_words}, lower(trim({named[0]})))")
        return (
            f"select *, file_index from read_csv({path_list(paths)}, auto_detect = false, "
            f"""header = false, hive_partitioning = false, quote = '"', escape = '"', """
            f"columns = {columns}, delim = {literal(self.delimiter)}, compression = 'none', "
            f"skip = {self.skipped_lines}, {options}) "
            f"where case when {' and '.join(is_blank.values())} then false "
            f"when {' or '.join(faults) or 'false'} then error('{_MISSHAPEN}') else true end"
        )

    def _fault(self, row: list[str]) -> str | None:
        if fault := stray_fault(row, self.header, self._total_words, self._telling):
            return fault
        width = len(self.header)
        if any(map(str.strip, row[width:])) or any(self.header[len(row) :]):
            return (
                f"has {len(row)} cells where the table has {width}. Complete or remove the row; "
                "if the file was cut short, copy it again."
            )
        start = next(position for position, name in enumerate(self.header) if name)
        if "" in self.header[start:] and any(
            cell.strip() and not name
            for name, cell in zip(self.header[start:], row[start:], strict=False)
        ):
            return "has a value in a column without a name. Name the column, or empty the cell."
        return None

    def _refuse_footer(self) -> None:
        rows = self.last_rows()
        footer = None
        while rows and is_footer(
            rows[-1], self.header, rows[:-1], lambda: (row for _, row in self.rows())
        ):
            footer = rows.pop()
        if footer and (found := self._find(lambda row: row == footer)):
            raise WearhouseError(self._quoting(found, TOTALS_FAULT))

    def _find(self, is_wanted: Callable[[list[str]], bool]) -> Row | None:
        """Find a row by reading the file again: DuckDB's reader keeps no count of lines."""
        return next((row for row in self.rows() if is_wanted(row[1])), None)

    def _place(self, row: Row | None) -> str:
        return f"{self.label}, {self.line_word} {row[0]}" if row else self.label

    def _quoting(self, row: Row, fault: str) -> str:
        text = self.delimiter.join(row[1])
        return f"{self._place(row)}: {text[:60] + '...' * (len(text) > 60)!r} {fault}"
