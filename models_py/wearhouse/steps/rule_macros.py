"""Publish each deployed rule as a macro."""

from duckdb import DuckDBPyConnection

from wearhouse.helpers.sql_text import identifier, literal


def create_rule_macros(writer: DuckDBPyConnection, database: str) -> None:
    """Create the macros in a database that already holds the table `rules`."""
    query = f"select macro, inputs, formula_sql, target, formula from {database}.rules"
    for name, inputs, body, target, formula in writer.sql(f"{query} where is_deployed").fetchall():
        macro = f"{database}.{identifier(name)}"
        writer.execute(f"create macro {macro}({', '.join(map(identifier, inputs))}) as {body}")
        writer.execute(f"comment on macro {macro} is {literal(f'Predicts {target}: {formula}')}")
