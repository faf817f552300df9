"""A fleet's signals, and which of them are bins of one histogram."""

import re
from collections import defaultdict
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

_FEWEST_BINS = 3


@dataclass(frozen=True)
class Signal:
    """A counter or a gauge, with the names of its series."""

    name: str
    number: int
    is_counter: bool
    bins: tuple[str, ...]
    """The level columns of its histogram; its own alone if it is in none."""

    @property
    def level(self) -> str:
        """The name of the series of its readings."""
        return f"signal_{self.number}"

    @property
    def rate(self) -> str:
        """The name of the series of a counter's rise per unit of time."""
        return f"rate_{self.number}"

    @property
    def rise(self) -> str:
        """The name of the series of what a counter has counted in this life."""
        return f"rise_{self.number}"


def signals_of(input_columns: pa.Table) -> list[Signal]:
    """List the signals among the input columns, and find their histograms.

    A histogram is counters named alike but for a last number that runs on from 0 or 1.
    """
    rows = input_columns.filter(pc.field("kind") != "attribute").sort_by("number").to_pylist()
    by_stem: dict[str, dict[int, str]] = defaultdict(dict)
    for row in rows:
        if row["kind"] == "counter" and (found := re.fullmatch(r"(.*\D)(\d+)", row["name"])):
            by_stem[found[1]][int(found[2])] = row["column_name"]
    histogram_of = {
        column: tuple(bins.values())
        for bins in by_stem.values()
        if len(bins) >= _FEWEST_BINS and min(bins) <= 1 and max(bins) - min(bins) < len(bins)
        for column in bins.values()
    }
    return [
        Signal(
            row["name"],
            row["number"],
            row["kind"] == "counter",
            histogram_of.get(row["column_name"], (row["column_name"],)),
        )
        for row in rows
    ]
