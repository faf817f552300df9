"""Delimited text as people save it: find the table in a file, and have DuckDB read it."""

import csv
import glob
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from pathlib import Path

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.loading.numbers import (
    MISSING_SPELLINGS,
    NOT_A_NUMBER,
    DecimalMark,
    as_number,
    find_decimal_mark,
    is_ambiguous,
    is_number,
    respelled,
)
from wearhouse.sql_text import literal

_DELIMITERS = ";\t|,"
_SAMPLE_LINES = 2000
_SAMPLE_CELLS = 30_000
_TITLE_LINES = 50
_NOT_UTF_8 = "{} is not UTF-8 text. Save it as CSV in UTF-8."
_WRONG_WIDTH = "a row of the wrong width"


def name_key(name: str) -> str:
    """What two spellings of a column name must share to be the same column."""
    return re.sub(r"[\s_]+", "_", name.strip().casefold())


@dataclass(frozen=True)
class DelimitedFile:
    path: Path
    delimiter: str
    skipped_lines: int
    cells: list[str]
    """The header, with an empty name for a column that has none."""
    sample: list[list[str]]

    @property
    def names(self) -> list[str]:
        return [name for name in self.cells if name]

    def has(self, name: str) -> bool:
        return name_key(name) in self._positions

    def spelling(self, name: str) -> str:
        return self.cells[self._positions[name_key(name)]]

    def require(self, name: str, setting: str) -> None:
        if not self.has(name):
            raise WearhouseError(
                f"{self.path} has no column {name!r}; it has {', '.join(self.names[:12])}. "
                f"Add the column, or correct {setting}."
            )

    def text(self, name: str) -> str:
        """SQL for a column as trimmed text."""
        return f"nullif(trim({self._column(name)}), '')"

    def holds_only_words(self, name: str) -> bool:
        """Going by the first rows."""
        cells = self._sample_of(name)
        return bool(cells) and not any(re.match(r"\s*[-+.,]?\d", cell) for cell in cells)

    def holds_mostly_numbers(self, name: str) -> bool:
        """Going by the first rows."""
        cells = self._sample_of(name)
        return 2 * sum(map(is_number, cells)) >= len(cells)

    def key(self, name: str) -> str:
        """SQL for a column of ids, without the `.0` that pandas adds to whole numbers."""
        return rf"regexp_replace({self.text(name)}, '^(\d+)[.,]0$', '\1')"

    def value(self, name: str) -> str:
        """SQL for a column that may hold words or numbers, as text. Numbers get a decimal point."""
        if self._decimal_mark != ",":
            return self.text(name)
        return f"coalesce(nullif({respelled(self._column(name), ',')}, ''), {self.text(name)})"

    def number(self, name: str) -> str:
        """SQL for a column as doubles."""
        if self.delimiter == ";" and self._decimal_mark is None:
            # Where semicolons separate, a point is as likely to group thousands as a comma is.
            for cell in filter(is_ambiguous, self._sample_of(name)):
                raise WearhouseError(self._explain_number(self._positions[name_key(name)], cell))
        return as_number(self._column(name), self._decimal_mark)

    @property
    def source(self) -> str:
        """SQL for the file's rows, without the empty ones. It ends in a `where` clause."""
        width = len(self.cells)
        columns = {f"c{position}": "varchar" for position in range(width + 1)}
        cells = ", ".join(f"nullif(trim({column}), '')" for column in columns)
        pattern = literal(glob.escape(str(self.path)))
        last_named = self._column(self.names[-1])
        # Strict mode refuses mixed line ends and lines of spaces, so rows are measured here: an
        # absent cell is NULL where an empty one is not, and a spare column catches a long row.
        return (
            f"read_csv({pattern}, auto_detect = false, header = false, "
            f"""hive_partitioning = false, quote = '"', escape = '"', columns = {columns}, """
            f"delim = {literal(self.delimiter)}, skip = {self.skipped_lines}, nullstr = chr(1), "
            "strict_mode = false, null_padding = true) "
            f"where case when coalesce({cells}) is null then false "
            f"when {last_named} is null or trim(c{width}) <> '' "
            f"or contains({last_named}, chr(10)) "
            f"then error('{_WRONG_WIDTH}') else true end"
        )

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn DuckDB's complaint about this file into its place and a remedy."""
        try:
            yield
        except duckdb.Error as error:
            if not re.search(rf"CSV|{NOT_A_NUMBER}|{_WRONG_WIDTH}|null_padding", str(error)):
                raise
            raise WearhouseError(self._explain(str(error))) from None

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name_key(name): position for position, name in enumerate(self.cells) if name}

    @cached_property
    def _decimal_mark(self) -> DecimalMark | None:
        return find_decimal_mark(islice(chain.from_iterable(self.sample), _SAMPLE_CELLS))

    def _sample_of(self, name: str) -> list[str]:
        position = self._positions[name_key(name)]
        cells = (row[position] for row in self.sample if len(row) > position)
        return [cell for cell in cells if cell.strip().lower() not in MISSING_SPELLINGS]

    def _column(self, name: str) -> str:
        return f"c{self._positions[name_key(name)]}"

    def _find(self, is_faulty: Callable[[list[str]], bool]) -> tuple[str, list[str]]:
        """The place and cells of the first such row. DuckDB's parallel reader keeps no count."""
        with self.path.open(encoding="utf-8-sig", errors="replace") as file:
            for number, line in islice(enumerate(file, 1), self.skipped_lines, None):
                (row,) = _split([line], self.delimiter)
                if any(map(str.strip, row)) and is_faulty(row):
                    return f"{self.path}, line {number}", row
        return str(self.path), []

    def _explain_width(self) -> str:
        width, fewest = len(self.cells), self.cells.index(self.names[-1]) + 1
        place, row = self._find(
            lambda row: len(row) < fewest or any(map(str.strip, row[width:])) or "\n" in row[-1]
        )
        if not row or "\n" in row[-1]:
            return f"{place} has an unclosed quote, or a line break inside a cell. Remove it."
        return (
            f"{place}: the row has {len(row)} cells where the table has {width}. Complete or "
            "remove the row; if the file was cut short, copy it again."
        )

    def _explain_number(self, position: int, cell: str) -> str:
        place, _ = self._find(lambda row: row[position:][:1] == [cell])
        found = f"{place}: {cell!r} in column {self.cells[position]!r}"
        if is_ambiguous(cell):
            return (
                f"{found} may mark decimals or thousands. Save the file with commas between the "
                "cells, decimal points and no thousands separators."
            )
        if re.match(r"\s*\d+([-/.])\w+\1\d+", cell):
            return f"{found} is a date. Give a number instead, such as the asset's age in days."
        style = " with a decimal comma, like the file's others" * (self._decimal_mark == ",")
        return (
            f"{found} is not a number{style}. Correct or empty the cell, or list the column "
            "under `ignore`."
        )

    def _explain(self, message: str) -> str:
        if found := re.search(rf"{NOT_A_NUMBER} c(\d+): (.*)", message):
            return self._explain_number(int(found[1]), found[2])
        if "unicode" in message.lower():
            return _NOT_UTF_8.format(self.path)
        return self._explain_width()


def open_with_header(path: Path, known_columns: Sequence[str], setting: str) -> DelimitedFile:
    """The table whose header is the first line that names one of `known_columns`."""
    lines = _first_lines(path)
    known = {name_key(name) for name in known_columns}
    for number, line in enumerate(lines[:_TITLE_LINES]):
        readings = {delimiter: _split([line], delimiter)[0] for delimiter in _DELIMITERS}
        delimiter = max(readings, key=lambda d: len(known & set(map(name_key, readings[d]))))
        cells = [cell.strip() for cell in readings[delimiter]]
        keys = [name_key(cell) for cell in cells if cell]
        if len(keys) < 2 or not known & set(keys):
            continue
        if len(set(keys)) < len(keys):
            repeated = next(key for key in keys if keys.count(key) > 1)
            raise WearhouseError(
                f"{path}, line {number + 1}: two columns are named {repeated!r}. Rename one."
            )
        sample = _split(lines[number + 1 :], delimiter)
        return DelimitedFile(path, delimiter, number + 1, cells, sample)
    raise WearhouseError(
        f"{path} has no header with a column {known_columns[0]!r}; it begins "
        f"{lines[0].strip()[:80]!r}. Add the column, or correct {setting}."
    )


def open_without_header(path: Path, names: Sequence[str]) -> DelimitedFile:
    """A table of bare rows, whose columns the settings name."""
    lines = _first_lines(path)
    first = next(line for line in lines if line.strip())
    for delimiter in _DELIMITERS + " ":
        cells = [cell.strip() for cell in _split([first], delimiter)[0]]
        if len(cells) >= len(names) and not any(cells[len(names) :]):
            padded = [*names, *cells[len(names) :]]
            return DelimitedFile(path, delimiter, 0, padded, _split(lines, delimiter))
    raise WearhouseError(
        f"{path}: the first row should have {len(names)} values ({', '.join(names[:3])}, ...) "
        f"and no header, but reads {first.strip()[:80]!r}. Correct the file or fleet.header."
    )


def _first_lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(islice(file, _SAMPLE_LINES))
    except UnicodeDecodeError:
        raise WearhouseError(_NOT_UTF_8.format(path)) from None
    if not any(line.strip() for line in lines):
        raise WearhouseError(f"{path} is empty. Export it again.")
    return lines


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    # A line at a time, so that one unclosed quote cannot swallow the rest of the sample.
    return [
        next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)) for line in lines
    ]
