"""The `files` section: what a file's own content may leave open."""

import re
from functools import cache
from typing import Literal

from pydantic import field_validator

from wearhouse.settings.base import Names, Section

_CODE = re.compile(r"[-+]?\d+(\.\d*)?([eE][-+]?\d\d?)?")


class FileSettings(Section):
    """How to read dates, numbers, text and missing values in the input files."""

    date_order: Literal["day_first", "month_first"] | None = None
    time_zone: str = "UTC"
    decimal_mark: Literal["point", "comma"] | None = None
    encoding: str | None = None
    missing_values: Names = []

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def missing_codes(self) -> list[float]:
        """The numbers among `missing_values`."""
        return [float(value) for value in self.missing_values if _CODE.fullmatch(value)]

    @property
    def missing_words(self) -> list[str]:
        """The `missing_values` that are not numbers, in lower case."""
        return [v.strip().lower() for v in self.missing_values if not _CODE.fullmatch(v)]

    @field_validator("time_zone")
    @classmethod
    def _is_a_zone(cls, zone: str) -> str:
        if not (found := _zones().get(zone.lower())):
            raise ValueError(f"{zone!r} is not a zone such as Europe/Stockholm or UTC")
        return found

    @field_validator("encoding")
    @classmethod
    def _is_an_encoding(cls, encoding: str | None) -> str | None:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise ValueError(f"{encoding!r} is not an encoding such as cp1250 or cp932") from None
        return encoding


@cache
def _zones() -> dict[str, str]:
    """The time zones that DuckDB knows, by their names in lower case."""
    import duckdb

    with duckdb.connect() as session:
        return dict(session.sql("select lower(name), name from pg_timezone_names()").fetchall())
