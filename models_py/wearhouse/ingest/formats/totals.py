"""Tell by its figures whether a row sums or averages the rows above it."""

import math
from collections.abc import Iterable, Sequence

from wearhouse.ingest.formats.numbers import find_decimal_mark, is_number

_MOST_COLUMNS = 5
_ROUNDING = 1e-3


def adds_up(cells: Sequence[str], rows: Iterable[Sequence[str]]) -> bool:
    """Return whether most of a row's figures are the sum or mean of a column that varies."""
    positions = [position for position, cell in enumerate(cells) if is_number(cell)]
    columns: dict[int, list[str]] = {position: [] for position in positions[:_MOST_COLUMNS]}
    for row in rows:
        for position, column in columns.items():
            column.extend(filter(is_number, row[position : position + 1]))
    verdicts = []
    for position, column in columns.items():
        figure, *values = _values([cells[position], *column])
        if len(set(values)) > 1:
            totals = sum(values), sum(values) / len(values)
            verdicts.append(any(math.isclose(figure, x, rel_tol=_ROUNDING) for x in totals))
    return 2 * sum(verdicts) > len(verdicts)


def _values(cells: list[str]) -> list[float]:
    marks = {find_decimal_mark(cells) or ".": ".", "\N{MINUS SIGN}": "-"}
    kept = marks | {character: character for character in "0123456789eE+-"}
    return [_float("".join(kept.get(character, "") for character in cell)) for cell in cells]


def _float(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
