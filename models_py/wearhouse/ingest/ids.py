"""Recognise a numeric column that only numbers the rows. An id is never a feature."""

import re

from duckdb import DuckDBPyConnection

from wearhouse.ingest.formats.names import name_key

_ID_NAME = re.compile(r"(.*[\W_])?(u?id|udi|serial|index|key|no|nr|number)\.?")
_FEWEST_ROWS = 20


def is_numeric_id(session: DuckDBPyConnection, table: str, column: str, name: str) -> bool:
    """Return whether nearly all values differ, and run in even steps or are named as an id."""
    ((values, distinct, even_steps),) = session.sql(
        f"""
        with steps as (
            select count(*) as copies,
                round({column} - lag({column}) over (order by {column}), 9) as step
            from {table} where {column} is not null group by {column}
        )
        select coalesce(sum(copies), 0), count(*), count_if(step = (select min(step) from steps))
        from steps
        """
    ).fetchall()
    if values < _FEWEST_ROWS or distinct < 0.95 * values:
        return False
    return even_steps > distinct / 2 or bool(_ID_NAME.fullmatch(name_key(name)))
