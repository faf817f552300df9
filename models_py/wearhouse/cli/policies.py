"""What each policy costs over time, on the terminal."""

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import print_table
from wearhouse.results.policies import policy_rows


def print_policies(results: DuckDBPyConnection, table: str, title: str) -> None:
    if rows := policy_rows(results, table):
        print(f"\n{title}\n")
        print_table([name.lower() for name in rows[0]], [tuple(row.values()) for row in rows])
