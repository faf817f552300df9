"""A table in a file of any format, and SQL for its columns."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property
from itertools import chain, islice, pairwise

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats import dates, numbers
from wearhouse.ingest.formats.grid import Grid
from wearhouse.ingest.formats.names import listed, name_key
from wearhouse.ingest.formats.source import TEXT, Source
from wearhouse.settings.files import FileSettings

_NUMERIC = re.compile(r"U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(.*\)|BOOLEAN")
_TEMPORAL = re.compile(r"DATE|TIMESTAMP(_\w+| WITH TIME ZONE)?")
_ROWS_TO_SPOT_DATES = 10
_MOST_CELLS_FOR_THE_MARK = 2_000_000


class Table:
    """An opened file, with its detected decimal mark and date order, and SQL to read it.

    The `holds_` methods judge by the first rows. The SQL expressions check every row.
    """

    def __init__(self, source: Source, options: FileSettings) -> None:
        self.source, self.path, self._options = source, source.path, options
        self._positions = {name_key(name): n for n, name in enumerate(source.header) if name}
        # Not kept: thousands of tables may be open at once.
        rows = source.first_rows()
        self._decimal_mark = self._find_decimal_mark(rows)
        self._date_orders = self._find_date_orders(rows)
        self._clocks = self._find_clocks(rows)
        self.names = [n for at, n in enumerate(source.header) if n and at not in self._clocks]

    @property
    def layout(self) -> Hashable:
        """A value that is equal for tables whose SQL expressions are interchangeable."""
        orders = tuple((n, self._date_order(n)) for n in self._date_orders)
        columns = len(self.source.header), tuple(self._positions.items()), self._clocks
        return self.source.shape, columns, self._decimal_mark, orders, self._options

    def assuming_numbers(self, names: Iterable[str]) -> "Table":
        """Return a copy that reads three times as fast if these columns are plain numbers.

        Put it first among the tables for `reading`, and take the SQL from it. If that raises, read
        again with this table, which takes every spelling and names a fault's line.
        """
        mark, source = self._decimal_mark or ".", self.source
        positions = {self._position(name) for name in names if self.has(name)}
        if not isinstance(source, Grid) or mark in ("unsettled", source.delimiter):
            return self
        quick = copy(self)
        quick.source = source.with_doubles(positions, mark)
        return quick

    def assuming_order(self, order: dates.DateOrder) -> "Table":
        """Return a copy with this date order, where file and settings do not settle it."""
        ordered = copy(self)
        ordered._options = self._options.model_copy(
            update={"date_order": self._options.date_order or order}
        )
        return ordered

    def has(self, name: str) -> bool:
        """Return whether there is a column of this name, in any spelling."""
        return name_key(name) in self._positions

    def spelling(self, name: str) -> str:
        """Return a column's name as the file spells it."""
        return self.source.header[self._position(name)]

    def require(self, name: str, setting: str) -> None:
        """Raise if there is no such column, naming the `setting` that asks for it."""
        if not self.has(name):
            raise WearhouseError(
                f"{self.source.label} has no column {name!r}; it has {listed(self.names, 12)}. "
                f"Add the column, or correct {setting}."
            )

    def holds_only_words(self, name: str) -> bool:
        """Return whether a column holds text, none of which starts like a number."""
        if self._type(name) != TEXT:
            return not (_NUMERIC.fullmatch(self._type(name)) or self.holds_dates(name))
        cells = self._sample_of(name)
        return bool(cells) and not any(re.match(r"\s*[-+.,]?\d", cell) for cell in cells)

    def holds_mostly_numbers(self, name: str) -> bool:
        """Return whether at least half of a column's given cells are numbers."""
        if self._type(name) != TEXT:
            return bool(_NUMERIC.fullmatch(self._type(name)))
        cells = self._sample_of(name)
        return 2 * sum(map(numbers.is_number, cells)) >= len(cells)

    def holds_dates(self, name: str) -> bool:
        """Return whether most of a column's given cells are dates or timestamps."""
        if self._type(name) != TEXT:
            return bool(_TEMPORAL.fullmatch(self._type(name)))
        cells = self._sample_of(name)
        found = sum(map(dates.is_date, cells))
        # 20240131 is a date only if no other number stands beside it.
        others = (cell for cell in cells if numbers.is_number(cell) and not dates.is_date(cell))
        is_plain_numbers = self.holds_mostly_numbers(name) and any(others)
        return 2 * found > len(cells) and not is_plain_numbers

    def own_date_order(self, name: str) -> dates.DateOrder | None:
        """Return the order of day and month that a column shows, whatever the settings say."""
        return self._date_orders.get(self._position(name))

    def open_date(self, name: str) -> str | None:
        """Return a date that reads both ways, if the column does not settle the order."""
        position = self._position(name)
        if self._date_orders.get(position, "no such dates"):
            return None
        return next(filter(dates.reads_both_ways, self.source.cells(position)), None)

    def text(self, name: str) -> str:
        """Return SQL for a column as trimmed text."""
        cast = "" if self._type(name) == TEXT else "::varchar"
        text = f"nullif(trim({self._column(name)}{cast}), '')"
        return f"nullif({text}, 'nan')" if self._type(name) in ("FLOAT", "DOUBLE") else text

    def key(self, name: str) -> str:
        """Return SQL for a column of ids, without the `.0` that pandas adds to integers."""
        text = f"nfc_normalize({self.text(name)})"
        return (
            f"case when ends_with({self.text(name)}, '.0') or ends_with({self.text(name)}, ',0') "
            rf"then regexp_replace({text}, '^(\d+)[.,]0$', '\1') else {text} end"
        )

    def value(self, name: str) -> str:
        """Return SQL for a column of words or numbers as text, with decimal points."""
        text = f"nfc_normalize({self.text(name)})"
        if self._decimal_mark != "," or self._type(name) != TEXT:
            return text
        return f"coalesce(trim({numbers.respelled(self._column(name), ',')}), {text})"

    def number(self, name: str, *, strict: bool = True) -> str:
        """Return SQL for a column as finite doubles. Unless `strict`, a word is NULL."""
        column = self._column(name)
        if self._type(name) == TEXT:
            words = self._options.missing_words
            return numbers.as_number(column, self._decimal_mark, strict=strict, missing=words)
        if _NUMERIC.fullmatch(self._type(name)):
            return f"case when isfinite({column}::double) then {column}::double end"
        refusal = f"error('{numbers.NOT_A_NUMBER} {column}: ' || {column}::varchar)"
        return f"(case when {column} is not null and {strict} then {refusal} end)::double"

    def timestamp(self, name: str, *, strict: bool = True) -> str:
        """Return SQL for a column as timestamps in UTC. Unless `strict`, other text is NULL."""
        column, zone = self._column(name), self._options.time_zone
        if self._type(name) == "TIMESTAMP WITH TIME ZONE":
            timestamp = f"timezone('UTC', {column})"
        elif _TEMPORAL.fullmatch(self._type(name)):
            refusal = f"error('{dates.NOT_A_DATE} {column}: ' || {column})" if strict else "null"
            timestamp = dates.in_utc(f"coalesce(try_cast({column} as timestamp), {refusal})", zone)
        else:
            position = self._position(name)
            clock = f"c{position + 1}" if position + 1 in self._clocks else None
            return dates.as_timestamp(
                column, self._date_order(position), zone, clock, strict=strict
            )
        return f"case when isfinite({column}) then {timestamp} end"

    def explain(self, message: str) -> str | None:
        """Put DuckDB's error as a place and a remedy, or None if this file is not its cause."""
        kinds = f"{numbers.NOT_A_NUMBER}|{dates.NOT_A_DATE}"
        if not (found := re.search(rf"({kinds}) c(\d+): (.*)", message)):
            return self.source.explain(message)
        position, cell = int(found[2]), found[3]
        place = self.source.place_of_cell(position, cell)
        is_date = found[1] == dates.NOT_A_DATE
        fault = self._date_fault(position, cell) if is_date else self._number_fault(cell)
        return f"{place}: {cell[:80]!r} in column {self.source.header[position]!r} {fault}"

    def _number_fault(self, cell: str) -> str:
        if self._decimal_mark in (None, "unsettled") and numbers.is_number(cell):
            return (
                "may mark decimals or thousands, and the file does not show which. "
                "Set files.decimal_mark to point or comma."
            )
        if dates.is_date(cell):
            return (
                "is a date, where a number is needed. Correct the cell, or list the column "
                "under `ignore`."
            )
        style = " with a decimal comma, like the file's others" * (self._decimal_mark == ",")
        return (
            f"is not a number{style}. Correct or empty the cell, list the word under "
            "files.missing_values, or list the column under `ignore`."
        )

    def _date_fault(self, position: int, cell: str) -> str:
        if position in self._clocks:
            return "is not a time of day. Write it like 14:05."
        order = self._date_order(position)
        if order is None and dates.needs_order(cell):
            return (
                "may have the day or the month first, and the file does not show which. "
                "Set files.date_order to day_first or month_first."
            )
        if order and dates.find_date_order([cell]) not in (None, order):
            return f"is not {order.replace('_', ' ')}, as the column's other dates are. Correct it."
        return "is not a date or a timestamp. Write it like 2024-01-31 or 2024-01-31 14:05:00+01."

    def _find_decimal_mark(self, rows: list[list[str]]) -> numbers.DecimalMark | None:
        mark = numbers.find_decimal_mark(chain.from_iterable(rows))
        has_semicolons = self.source.delimiter == ";"
        if mark is None and isinstance(self.source, Grid):
            with_commas = (cell for cell in chain.from_iterable(rows) if "," in cell)
            if has_semicolons or any(map(numbers.is_ambiguous, with_commas)):
                cells = chain.from_iterable(row for _, row in self.source.rows())
                mark = numbers.find_decimal_mark(islice(cells, _MOST_CELLS_FOR_THE_MARK))
        if mark is None and self._options.decimal_mark:
            return "," if self._options.decimal_mark == "comma" else "."
        return "unsettled" if mark is None and has_semicolons else mark

    def _find_date_orders(self, rows: list[list[str]]) -> dict[int, dates.DateOrder | None]:
        positions = {
            position
            for row in rows[:_ROWS_TO_SPOT_DATES]
            for position, cell in enumerate(row[: len(self.source.header)])
            if dates.needs_order(cell)
        }
        return {n: dates.find_date_order(self.source.cells(n)) for n in sorted(positions)}

    def _find_clocks(self, rows: list[list[str]]) -> frozenset[int]:
        """Columns with the time of day for the dates on their left, of which they count as part."""
        cells = zip(self.source.header, rows[0] if rows else [], strict=False)
        return frozenset(n for n, pair in enumerate(pairwise(cells), 1) if dates.is_clock_of(*pair))

    def _date_order(self, position: int) -> dates.DateOrder | None:
        return self._date_orders.get(position) or self._options.date_order

    @cached_property
    def _sample(self) -> list[list[str]]:
        return self.source.first_rows()

    def _sample_of(self, name: str) -> list[str]:
        position = self._position(name)
        cells = (row[position] for row in self._sample if len(row) > position)
        words = self._options.missing_words
        return [cell for cell in cells if not numbers.is_missing(cell, words)]

    def _position(self, name: str) -> int:
        return self._positions[name_key(name)]

    def _column(self, name: str) -> str:
        return f"c{self._position(name)}"

    def _type(self, name: str) -> str:
        return self.source.types[self._position(name)]


@contextmanager
def reading(tables: Sequence[Table]) -> Iterator[str]:
    """Yield SQL to put after `from`: the rows of tables of one layout, with `file_index`.

    Inside the block, DuckDB's complaint about a file becomes its place and a remedy.
    """
    first = tables[0]
    with first.source.scanning([table.source for table in tables]) as query:
        try:
            yield f"({query})"
        except (duckdb.Error, UnicodeError) as error:
            if _is_the_warehouses(error, tables):
                raise
            if len(tables) > 1:
                raise WearhouseError(f"One of the files like {first.path} is at fault.") from None
            if not (explanation := first.explain(str(error))):
                raise
            raise WearhouseError(explanation) from None


def _is_the_warehouses(error: Exception, tables: Sequence[Table]) -> bool:
    """Whether the warehouse is at fault, as with a full disk, and not one of the files."""
    if isinstance(error, duckdb.IOException):
        causes = ("Corrupt", *(str(table.path.absolute()) for table in tables))
        return not any(cause in str(error) for cause in causes)
    return isinstance(error, duckdb.OutOfMemoryException)
