"""`wearhouse sql`: run a query and print its rows."""

import csv
import sys
from collections.abc import Iterator
from itertools import islice

import duckdb

from wearhouse.cli.tables import print_table
from wearhouse.errors import WearhouseError
from wearhouse.results import open_results
from wearhouse.workspace import Workspace

_TABLE_ROWS = 200
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def print_query(workspace: Workspace, query: str, *, as_csv: bool) -> None:
    with open_results(workspace) as results:
        try:
            if answer := results.execute(query):
                names = [column[0] for column in answer.description]
                (_print_csv if as_csv else _print_table)(names, _rows(answer))
        except duckdb.Error as error:
            raise WearhouseError(str(error)) from None


def _rows(answer: duckdb.DuckDBPyConnection) -> Iterator[tuple[object, ...]]:
    while rows := answer.fetchmany(10_000):
        yield from rows


def _print_table(names: list[str], rows: Iterator[tuple[object, ...]]) -> None:
    print_table(names, list(islice(rows, _TABLE_ROWS)))
    if next(rows, None):
        print(f"These are the first {_TABLE_ROWS} rows; --csv gives them all.")


def _print_csv(names: list[str], rows: Iterator[tuple[object, ...]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(_inert, names))
    writer.writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula; an apostrophe keeps it text."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
