"""`wearhouse sql`: run a query, and print or export its rows."""

import sys
from itertools import islice
from pathlib import Path

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import print_table
from wearhouse.results.exports import export, stream, write_csv
from wearhouse.results.reading import users_queries
from wearhouse.workspace import Workspace

_TABLE_ROWS, _TABLE_CELLS = 200, 10_000


def run_query(workspace: Workspace, query: str, *, as_csv: bool, output: Path | None) -> None:
    """Run SQL or a named analysis, and print its rows or write them to `output`."""
    if query.isidentifier():
        from wearhouse.results.analyses import analysis_query

        query = analysis_query(query)
    with users_queries(workspace) as results:
        if output:
            from wearhouse.pipeline.unmatched import leave_out

            export(results, query, output)
            leave_out(workspace, [output])
            print(f"Wrote {output}.")
        elif as_csv:
            write_csv(results, query, sys.stdout)
        else:
            _print_first_rows(results, query)


def _print_first_rows(results: DuckDBPyConnection, query: str) -> None:
    names, rows = stream(results, query)
    most = max(2, min(_TABLE_ROWS, _TABLE_CELLS // len(names)))
    print_table(names, list(islice(rows, most)))
    if next(rows, None):
        print(f"These are the first {most} rows; --csv and --output give them all.")
