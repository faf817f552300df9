"""Rows that are no rows of data: merge conflicts, totals, a second header."""

import re
from collections import Counter
from collections.abc import Sequence

from wearhouse.files.dates import is_date
from wearhouse.files.names import name_key
from wearhouse.files.numbers import is_number

TOTAL = r"(?i)(.* )?((sub|grand )?tota(ls?|le|al|ux)|sum(me|ma|a)?|gesamt\w*|average|mean)( .*|:)?"
_PLAIN_TOTALS = {"total", "totals", "subtotal", "grand total"}
_CONFLICT = re.compile(r"(<{7}|>{7}|\|{7})( .*)?|={7}")
CONFLICT_FAULT = "is a marker left by a merge conflict. Resolve the conflict, and save the file."
TOTALS_FAULT = "is a totals row or a footer, not a row of data. Remove it, and any like it."
UNITS_FAULT = "is a row of units or a second header, not a row of data. Remove it."


def is_conflict_marker(cells: Sequence[str]) -> bool:
    return bool(cells and _CONFLICT.fullmatch(cells[0].strip()))


def total_words(rows: Sequence[Sequence[str]], header: Sequence[str]) -> list[str]:
    """Those that mark a total even in a full row. One that recurs in `rows` is a name."""
    firsts = Counter(_leading(row, header)[0].lower() for row in rows)
    return sorted(word for word in _PLAIN_TOTALS if firsts[word] < 2)


def stray_fault(cells: Sequence[str], header: Sequence[str], totals: Sequence[str]) -> str | None:
    """For a row anywhere in a file."""
    if is_conflict_marker(cells):
        return CONFLICT_FAULT
    first, second = _leading(cells, header)
    if first.lower() in totals or (not second and re.fullmatch(TOTAL, first)):
        return TOTALS_FAULT
    if first and [name_key(first), name_key(second)] == list(
        map(name_key, _leading(header, header))
    ):
        return "repeats the header. Remove it, or keep each export in a file of its own."
    return None


def is_footer(cells: Sequence[str], header: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """For a file's last row: it reads "Total", or has figures but not what names the rows above."""
    first, second = _leading(cells, header)
    if first:
        is_total = bool(re.fullmatch(TOTAL, first))
        return is_total and sum(_leading(row, header)[0] == first for row in above) < 2
    is_sparse = 2 * sum(bool(cell.strip()) for cell in cells) < sum(map(bool, header))
    named = sum(bool(_leading(row, header)[0]) for row in above)
    is_total = not second or is_sparse or bool(re.fullmatch(TOTAL, second))
    return is_total and named >= max(2, len(above) - 3)


def is_units(cells: Sequence[str]) -> bool:
    """For the row below the header: several words, and neither a number nor a date."""
    words = [cell for cell in cells if cell.strip()]
    return len(words) > 2 and not any(is_number(word) or is_date(word) for word in words)


def _leading(cells: Sequence[str], header: Sequence[str]) -> tuple[str, str]:
    """The first two cells that have a column name."""
    start = next(position for position, name in enumerate(header) if name)
    first, second = [*cells[start : start + 2], "", ""][:2]
    return first.strip(), second.strip()
