"""Write a query's rows as CSV, Parquet or xlsx, where users' text cannot become a formula."""

import csv
import math
from collections.abc import Callable, Iterator
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

from duckdb import DuckDBPyConnection, DuckDBPyRelation, token_type, tokenize

from wearhouse.errors import WearhouseError
from wearhouse.helpers.atomic_writes import draft_of
from wearhouse.results.reading import not_a_query

_FORMULA_STARTS = ("=", "+", "-", "@")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_CHARACTERS = 1_048_576, 16_384, 32_767
_EXACT_IN_A_SHEET = 10**15
_FIRST_YEAR_IN_A_SHEET = 1900


def export(results: DuckDBPyConnection, query: str, path: Path) -> None:
    """Write a query's rows to `path`, in the format that its ending names."""
    write = _WRITERS.get(path.suffix.lower())
    if not write:
        raise WearhouseError(f"{path} must end in one of {', '.join(_WRITERS)}.")
    with draft_of(path) as draft:
        write(results, query, draft)


def stream(results: DuckDBPyConnection, query: str) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
    """Return a query's column names, and an iterator that fetches its rows as they are needed."""
    answer = results.execute(query)
    if not answer:
        raise not_a_query()
    return [column[0] for column in answer.description], iter(answer.fetchone, None)


def write_csv(results: DuckDBPyConnection, query: str, file: TextIO) -> None:
    """Write a query's rows as CSV to an open file."""
    names, rows = stream(results, query)
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(map(_inert, names))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, bool):
        return str(cell).lower()
    if not isinstance(cell, str):
        return cell
    # Python leaves a lone carriage return unquoted, and a spreadsheet starts a new row there.
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    is_formula = text.startswith(("\t", "\n")) or text.lstrip().startswith(_FORMULA_STARTS)
    return f"'{text}" if is_formula else text


def _write_csv_file(results: DuckDBPyConnection, query: str, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        write_csv(results, query, file)


def _write_parquet(results: DuckDBPyConnection, query: str, path: Path) -> None:
    _relation(results, query).write_parquet(str(path))


def _relation(results: DuckDBPyConnection, query: str) -> DuckDBPyRelation:
    """Return the query as a relation, without its last `;` and any comment after that.

    DuckDB nests a relation's text in other SQL, which these would break.
    """
    text = query.encode()
    starts = [start for start, kind in tokenize(query) if kind != token_type.comment]
    if starts and text.startswith(b";", starts[-1]):
        text = text[: starts[-1]]
    if (relation := results.sql(text.decode())) is None:
        raise not_a_query()
    return relation


def _write_xlsx(results: DuckDBPyConnection, query: str, path: Path) -> None:
    from xlsxwriter import Workbook

    height, width = _relation(results, query).limit(_SHEET_ROWS).shape
    if height == _SHEET_ROWS or width > _SHEET_COLUMNS:
        raise _too_large(f"{_SHEET_ROWS - 1:,} rows and {_SHEET_COLUMNS:,} columns")
    names, rows = stream(results, query)
    with (
        TemporaryDirectory() as scratch,
        Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}) as book,
    ):
        sheet, bold = book.add_worksheet("Wearhouse"), book.add_format({"bold": True})
        calendar = {
            date: book.add_format({"num_format": "yyyy-mm-dd"}),
            datetime: book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"}),
        }
        for column, name in enumerate(names):
            sheet.set_column(column, column, max(len(name) + 4, 19))
            sheet.write_string(0, column, name, bold)
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(map(_for_a_sheet, row)):
                if isinstance(cell, str):
                    # `write` would look for formulas and links in it.
                    sheet.write_string(number, column, cell)
                else:
                    sheet.write(number, column, cell, calendar.get(type(cell)))
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, height, width - 1)


def _for_a_sheet(cell: object) -> object:
    """Return the value, as text if a sheet cannot hold it exactly."""
    match cell:
        case None | bool():
            return cell
        case int() if abs(cell) < _EXACT_IN_A_SHEET:
            return cell
        case float() | Decimal() if math.isfinite(cell):
            return cell
        case datetime() if cell.tzinfo:
            return _for_a_sheet(cell.astimezone(UTC).replace(tzinfo=None))
        case date() if cell.year >= _FIRST_YEAR_IN_A_SHEET:
            return cell
    if len(text := str(cell)) > _CELL_CHARACTERS:
        raise _too_large(f"{_CELL_CHARACTERS:,} characters in a cell")
    return text


def _too_large(limit: str) -> WearhouseError:
    return WearhouseError(f"A sheet holds at most {limit}. Export to .csv or .parquet instead.")


_WRITERS: dict[str, Callable[[DuckDBPyConnection, str, Path], None]] = {
    ".csv": _write_csv_file,
    ".parquet": _write_parquet,
    ".xlsx": _write_xlsx,
}
