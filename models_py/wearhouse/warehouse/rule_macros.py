"""Each deployed rule as a macro in the published file."""

from duckdb import DuckDBPyConnection


def create_rule_macros(writer: DuckDBPyConnection, database: str) -> None:
    """`database` already holds the published tables."""
