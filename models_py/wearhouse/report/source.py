"""Query the results for the report, in bounded amounts, and record what is left out."""

from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import rows_of
from wearhouse.results.reading import Row


@dataclass(frozen=True)
class Source:
    """The open results, with a note of each list that the report has cut short."""

    results: DuckDBPyConnection
    omissions: list[str] = field(default_factory=list)

    def rows(self, query: str, *parameters: object) -> list[Row]:
        """Return a query's rows, as dictionaries."""
        return rows_of(self.results.sql(query, params=parameters))

    def value(self, query: str, *parameters: object) -> Any:
        """Return the first cell of a query's answer, or None if it has no rows."""
        rows = self.results.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None

    def first(self, most: int, what: str, query: str, *parameters: object) -> list[Row]:
        """Return the first `most` rows of an ordered query, and note the rest as left out.

        `what` names the rows, and says where the rest are.
        """
        rows = self.rows(f"{query} limit {most + 1}", *parameters)
        if len(rows) > most:
            self.leave_out(most, self.value(f"select count(*) from ({query})", *parameters), what)
        return rows[:most]

    def leave_out(self, shown: int, total: int, what: str) -> None:
        """Note that only `shown` of `total` things are in the report, if that is fewer."""
        if shown < total:
            self.omissions.append(f"{total - shown:,} of {total:,} {what}.")


def column(rows: list[Row], name: str) -> list[Any]:
    """Return one column of these rows."""
    return [row[name] for row in rows]


def grouped(rows: list[Row], *names: str) -> dict[str, list[Row]]:
    """Return the rows under a label made of these columns, in order of first appearance."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(", ".join(str(row[name]) for name in names), []).append(row)
    return groups
