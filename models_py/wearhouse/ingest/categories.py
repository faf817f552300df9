"""The values of a snapshot column that holds words, and the numbers that stand for them."""

from dataclasses import dataclass

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.ingest.flags import FALSE, TRUE
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.numbers import is_number
from wearhouse.settings.snapshots import SnapshotSettings

MOST_CATEGORIES = 50
_NO_ANSWER = ("na", "n/a", "#n/a", "nan", "null", "?")
_SCHEMA = pa.schema({"position": pa.int32(), "category": pa.string(), "code": pa.float64()})


@dataclass(frozen=True)
class Categories:
    """The distinct values of one text column, with their row counts."""

    column: str
    rows: dict[str, int]
    """By value, in any letter case; it stops one past `MOST_CATEGORIES`."""
    given_codes: dict[str, float] | None

    @classmethod
    def count(
        cls, session: DuckDBPyConnection, raw: str, name: str, settings: SnapshotSettings
    ) -> "Categories":
        """Count the values of the column `raw` of `raw.snapshots`, ignoring letter case."""
        counted = session.execute(
            f"select min({raw}), count(*) from raw.snapshots where {raw} is not null "
            f"and lower({raw}) not in ? group by lower({raw}) order by lower({raw}) limit ?",
            [list(_NO_ANSWER) if name in settings.targets else [""], MOST_CATEGORIES + 1],
        )
        codes = {name_key(column): codes for column, codes in settings.codes.items()}
        return cls(name, dict(counted.fetchall()), codes.get(name_key(name)))

    @property
    def is_flag(self) -> bool:
        """Whether all values mean yes or no, and the settings give them no codes."""
        return self.given_codes is None and not self._other_than_flags

    def require_usable_as_target(self) -> None:
        """Raise if a target has too many values, or is a flag with a few stray words."""
        if len(self.rows) > MOST_CATEGORIES:
            raise WearhouseError(
                f"The target {self.column!r} has over {MOST_CATEGORIES} different values. "
                "Name a failure flag or a column of failure types under snapshots.targets."
            )
        words = [value for value in self._other_than_flags if not is_number(value)]
        is_mostly_flags = 20 * sum(map(self.rows.__getitem__, words)) < sum(self.rows.values())
        flags = len(self.rows) - len(self._other_than_flags)
        if words and flags >= 2 and is_mostly_flags and self.given_codes is None:
            raise WearhouseError(
                f"The target {self.column!r} is a flag, but holds {words[0]!r} in "
                f"{self.rows[words[0]]} rows. Correct them, or empty them to leave them unlabelled."
            )

    def codes(self) -> dict[str, float]:
        """Return each value's number: from the settings, or else by alphabetical order."""
        if self.given_codes is None:
            return {value: float(code) for code, value in enumerate(self.rows)}
        given = {value.lower(): code for value, code in self.given_codes.items()}
        if unlisted := [value for value in self.rows if value.lower() not in given]:
            raise WearhouseError(
                f"snapshots.codes has no number for {unlisted[0]!r}, which column "
                f"{self.column!r} holds in {self.rows[unlisted[0]]} rows. Add it, or correct them."
            )
        return {value: given[value.lower()] for value in self.rows}

    @property
    def _other_than_flags(self) -> list[str]:
        return [value for value in self.rows if value.lower() not in TRUE + FALSE]


def categories_table(by_position: dict[int, Categories]) -> pa.Table:
    """Return a row for each column and category, with its code."""
    rows = [
        {"position": position, "category": category, "code": code}
        for position, categories in by_position.items()
        for category, code in categories.codes().items()
    ]
    return pa.Table.from_pylist(rows, _SCHEMA)
