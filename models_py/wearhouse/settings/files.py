"""The `files` section: what a file's own content may leave open."""

from functools import cache
from typing import Literal

from pydantic import field_validator

from wearhouse.settings.base import Section


class FileSettings(Section):
    date_order: Literal["day_first", "month_first"] | None = None
    time_zone: str = "UTC"
    decimal_mark: Literal["point", "comma"] | None = None
    encoding: str | None = None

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
    """Those that DuckDB knows, which does the converting."""
    import duckdb

    with duckdb.connect() as session:
        return dict(session.sql("select lower(name), name from pg_timezone_names()").fetchall())
