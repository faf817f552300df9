"""What a page is made of. The template knows how to show each kind of block."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from wearhouse.helpers.wording import shorten
from wearhouse.report.figures import Figure
from wearhouse.results.reading import Row

_LONGEST_CELL = 400


@dataclass(frozen=True)
class Chart:
    """A titled figure, or several views of it that a menu chooses among."""

    title: str
    note: str
    views: Mapping[str, Figure]
    is_wide: bool = False
    kind = "chart"

    def __bool__(self) -> bool:
        return bool(self.views)


@dataclass(frozen=True)
class Table:
    """A titled table, whose rows' keys are the headings.

    `formats` says how to write a column's numbers.
    """

    title: str
    note: str
    rows: list[Row]
    formats: Mapping[str, Callable[[Any], str]]
    is_wide: bool = True
    kind = "table"

    def __bool__(self) -> bool:
        return bool(self.rows)

    def cell(self, row: Row, heading: str) -> str:
        """Return a cell's text, formatted and cut to length."""
        value = row[heading]
        return (
            "" if value is None else shorten(self.formats.get(heading, str)(value), _LONGEST_CELL)
        )


@dataclass(frozen=True)
class Rule:
    """A rule in readable type: a row is flagged when all conditions of any alternative hold."""

    title: str
    note: str
    alternatives: list[list[str]]
    charts: Sequence[Chart] = ()
    legend: Sequence[str] = ()
    is_wide = True
    kind = "rule"


Block = Chart | Table | Rule


@dataclass(frozen=True)
class Section:
    """A titled group of blocks. It is left out of the page if they are all empty."""

    title: str
    lead: str
    blocks: Sequence[Block]

    def __bool__(self) -> bool:
        return any(self.blocks)


@dataclass(frozen=True)
class Tile:
    """A headline figure at the top of the page."""

    label: str
    value: str
    detail: str
    is_alarming: bool = False
