"""Delimited text as people save it: find the table in a file, and have DuckDB read it."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.sql_text import literal

MISSING_SPELLINGS = (
    *("", " ", "-", "?", "NA", "na", "N/A", "n/a", "#N/A", "NaN", "nan"),
    *("NULL", "null", "None", "none", "\\N"),
)
_DELIMITERS = ";\t|,"
_SAMPLE_LINES = 2000
_TITLE_LINES = 50
_COMMA_NUMBER = re.compile(r"[-+]?\d*,\d+([eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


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

    def require(self, name: str, setting: str) -> None:
        if not self.has(name):
            raise WearhouseError(
                f"{self.path} has no column {name!r}; it has {', '.join(self.names[:12])}. "
                f"Add the column, or correct {setting}."
            )

    def text(self, name: str) -> str:
        """SQL for a column as trimmed text."""
        return f"nullif(trim({self._column(name)}), '')"

    def value(self, name: str) -> str:
        """SQL for a text column that may hold numbers, which get a decimal point."""
        if not self._has_decimal_comma([name]):
            return self.text(name)
        return rf"regexp_replace({self.text(name)}, '^([-+]?\d*),(\d+)$', '\1.\2')"

    def number(self, name: str) -> str:
        """SQL for one of the `numeric` columns given to `source`."""
        column = self._column(name)
        return f"case when isfinite({column}) then {column} end"

    def source(self, numeric: Sequence[str] = ()) -> str:
        """SQL for the file's rows, without the empty ones."""
        numbers = [self._column(name) for name in numeric]
        types = {f"c{position}": "varchar" for position in range(len(self.cells))}
        types |= dict.fromkeys(numbers, "double")
        texts = [column for column, kind in types.items() if kind == "varchar"]
        options = {
            "columns": repr(types),
            "delim": literal(self.delimiter),
            "skip": self.skipped_lines,
            "nullstr": "[" + ", ".join(map(literal, self._missing_spellings)) + "]",
            "decimal_separator": "','" if self._has_decimal_comma(numeric) else "'.'",
        }
        if texts:
            # An id or a depot may well be called "NA".
            options["force_not_null"] = repr(texts)
        filled = [f"trim({column}) <> ''" for column in texts]
        filled += [f"coalesce({', '.join(numbers)}) is not null"] if numbers else []
        return (
            f"read_csv({literal(self.path)}, auto_detect = false, header = false, "
            f"""hive_partitioning = false, quote = '"', escape = '"', """
            f"{', '.join(f'{option} = {value}' for option, value in options.items())}) "
            f"where ({' or '.join(filled)})"
        )

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turn DuckDB's complaint about this file into its place and a remedy."""
        try:
            yield
        except (duckdb.ConversionException, duckdb.InvalidInputException) as error:
            raise WearhouseError(self._explain(str(error))) from None

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {name_key(name): position for position, name in enumerate(self.cells) if name}

    @property
    def _missing_spellings(self) -> list[str]:
        return [spelling for spelling in MISSING_SPELLINGS if spelling != self.delimiter]

    def _column(self, name: str) -> str:
        return f"c{self._positions[name_key(name)]}"

    def _has_decimal_comma(self, names: Sequence[str]) -> bool:
        if not self._comma_numbers:
            return False
        if not all(_THOUSANDS.fullmatch(cell) for cell in self._comma_numbers.values()):
            return any(self._positions[name_key(name)] in self._comma_numbers for name in names) or (
                self.delimiter == ";"
            )
        for name in names:
            if cell := self._comma_numbers.get(self._positions[name_key(name)]):
                raise WearhouseError(
                    f"{self.path}: the comma in {cell!r} (column {name!r}) may mark decimals or "
                    "thousands. Save the file with decimal points and no thousands separators."
                )
        return False

    @cached_property
    def _comma_numbers(self) -> dict[int, str]:
        """For each column with commas in its numbers, the most telling example."""
        examples: dict[int, str] = {}
        for row in self.sample:
            for position, cell in enumerate(row):
                is_telling = position not in examples or not _THOUSANDS.fullmatch(cell.strip())
                if "," in cell and is_telling and _COMMA_NUMBER.fullmatch(cell.strip()):
                    examples[position] = cell.strip()
        return examples

    def _explain(self, message: str) -> str:
        line = re.search(r"on Line: (\d+)", message)
        place = f"{self.path}, line {line[1]}" if line else str(self.path)
        if found := re.search(r'column "c(\d+)"\. Could not convert string "(.*)" to', message):
            return (
                f"{place}: {found[2]!r} in column {self.cells[int(found[1])]!r} is not a number. "
                "Correct or empty the cell, or list the column under `ignore`."
            )
        if found := re.search(r"Expected Number of Columns: (\d+) Found: (\d+)", message):
            how_many = "more" if int(found[2]) > int(found[1]) else found[2]
            return (
                f"{place}: the row has {how_many} cells where the table has {found[1]}. "
                "Complete or remove the row; if the file was cut short, copy it again."
            )
        if "unicode" in message.lower():
            return f"{place} is not UTF-8 text. Save it as CSV in UTF-8."
        return (
            f"{place} cannot be read as CSV: look for an unclosed quote or mixed line ends, "
            "and save it again."
        )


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
        raise WearhouseError(f"{path} is not UTF-8 text. Save it as CSV in UTF-8.") from None
    if not any(line.strip() for line in lines):
        raise WearhouseError(f"{path} is empty. Export it again.")
    return lines


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    # A line at a time, so that one unclosed quote cannot swallow the rest of the sample.
    return [next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter)) for line in lines]
