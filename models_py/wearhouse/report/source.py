"""The results as the report reads them: in bounded amounts, with a record of what was left out."""

from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import rows_of
from wearhouse.results.reading import Row


@dataclass(frozen=True)
class Source:
    results: DuckDBPyConnection
    omissions: list[str] = field(default_factory=list)

    def rows(self, query: str, *parameters: object) -> list[Row]:
        return rows_of(self.results.sql(query, params=parameters))

    def value(self, query: str, *parameters: object) -> Any:
        """The first cell of the answer, if it has one."""
        rows = self.results.execute(query, parameters).fetchall()
        return rows[0][0] if rows else None

    def first(self, most: int, what: str, query: str, *parameters: object) -> list[Row]:
        """The first rows of an ordered query. `what` names them, and says where the rest are."""
        rows = self.rows(f"{query} limit {most + 1}", *parameters)
        if len(rows) > most:
            self.leave_out(most, self.value(f"select count(*) from ({query})", *parameters), what)
        return rows[:most]

    def leave_out(self, shown: int, total: int, what: str) -> None:
        if shown < total:
            self.omissions.append(f"{total - shown:,} of {total:,} {what}.")


def column(rows: list[Row], name: str) -> list[Any]:
    return [row[name] for row in rows]


def grouped(rows: list[Row], *names: str) -> dict[str, list[Row]]:
    """The rows under a label made of these columns, in order of first appearance."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(", ".join(str(row[name]) for name in names), []).append(row)
    return groups
