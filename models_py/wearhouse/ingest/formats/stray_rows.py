"""Rows that are no rows of data: merge conflicts, totals, a second header."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from wearhouse.ingest.formats.dates import is_date
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.numbers import is_number
from wearhouse.ingest.formats.totals import adds_up

_WORD = r"((sub|grand )?tota(ls?|le|al|ux)|sum(me|ma|a)?|gesamt\w*|average|mean)"
TOTAL = rf"(?i)(.* )?{_WORD}( .*|:)?"
"""Text with a word for a total. It may also be a name, such as "Total Rig 3"."""
_CAPTION = rf"(?i)(.* )?{_WORD}( ?:| ?\(.*| (for|of|all|per|over|values?)\b.*)?"
_PLAIN_TOTALS = {"total", "totals", "subtotal", "grand total"}
_CONFLICT = re.compile(r"(<{7}|>{7}|\|{7})( .*)?|={7}")
CONFLICT_FAULT = "is a marker left by a merge conflict. Resolve the conflict, and save the file."
TOTALS_FAULT = "is a totals row or a footer, not a row of data. Remove it, and any like it."
UNITS_FAULT = "is a row of units or a second header, not a row of data. Remove it."


def is_conflict_marker(cells: Sequence[str]) -> bool:
    """Return whether a row is a marker that a merge conflict left, such as `=======`."""
    return bool(cells and _CONFLICT.fullmatch(cells[0].strip()))


def total_words(rows: Sequence[Sequence[str]], header: Sequence[str]) -> list[str]:
    """Return the words that mark even a full row as a total. One that recurs is a name."""
    firsts = Counter(_leading(row, header)[0].lower() for row in rows)
    return sorted(word for word in _PLAIN_TOTALS if firsts[word] < 2)


def telling_column(rows: Sequence[Sequence[str]], header: Sequence[str]) -> int | None:
    """Return the column that a totals row would leave empty: the second that data fills."""
    later = [position for position, name in enumerate(header) if name][1:]
    data = [row for row in rows if not re.fullmatch(TOTAL, _leading(row, header)[0])]
    filled = (n for n in later if 2 * sum(bool(_cell(row, n)) for row in data) > len(data))
    return next(filled, later[0] if later else None)


def stray_fault(
    cells: Sequence[str], header: Sequence[str], totals: Sequence[str], telling: int | None
) -> str | None:
    """Return the fault of a conflict marker, a total or a repeated header, or else None."""
    if is_conflict_marker(cells):
        return CONFLICT_FAULT
    first, second = _leading(cells, header)
    if first.lower() in totals or (not _cell(cells, telling) and re.fullmatch(TOTAL, first)):
        return TOTALS_FAULT
    if first and [name_key(first), name_key(second)] == list(
        map(name_key, _leading(header, header))
    ):
        return "repeats the header. Remove it, or keep each export in a file of its own."
    return None


def is_footer(
    cells: Sequence[str],
    header: Sequence[str],
    above: Sequence[Sequence[str]],
    all_rows: Callable[[], Iterable[Sequence[str]]],
) -> bool:
    """Return whether a last row is a total, or lacks the id that the rows above have."""
    first, second = _leading(cells, header)
    is_sparse = 2 * sum(bool(cell.strip()) for cell in cells) < sum(map(bool, header))

    def is_total(label: str) -> bool:
        """A word for a total among others is part of a name, unless the row bears it out."""
        if not re.fullmatch(TOTAL, label):
            return False
        is_suspect = is_sparse or re.fullmatch(_CAPTION, label) or _lacks_text(cells, above)
        if re.fullmatch(rf"(?i){_WORD}:?", label) or (is_suspect and not any(map(is_date, cells))):
            return True
        data = (
            r for r in all_rows() if not any(re.fullmatch(TOTAL, c) for c in _leading(r, header))
        )
        return adds_up(cells, data)

    if first:
        return sum(_leading(row, header)[0] == first for row in above) < 2 and is_total(first)
    named = sum(bool(_leading(row, header)[0]) for row in above)
    return named >= max(2, len(above) - 3) and (not second or is_sparse or is_total(second))


def is_units(cells: Sequence[str]) -> bool:
    """Return whether a row looks like units: several words, and no number or date."""
    words = [cell for cell in cells if cell.strip()]
    return len(words) > 2 and not any(is_number(word) or is_date(word) for word in words)


def _lacks_text(cells: Sequence[str], above: Sequence[Sequence[str]]) -> bool:
    """Whether it has a gap where every row above has a word or a date, which cannot be summed."""
    gaps = (position for position, cell in enumerate(cells) if not cell.strip())
    return bool(above) and any(
        all(_cell(row, gap) and not is_number(row[gap]) for row in above) for gap in gaps
    )


def _cell(cells: Sequence[str], position: int | None) -> str:
    return cells[position].strip() if position is not None and position < len(cells) else ""


def _leading(cells: Sequence[str], header: Sequence[str]) -> tuple[str, str]:
    """The first two cells that have a column name."""
    start = next(position for position, name in enumerate(header) if name)
    first, second = [*cells[start : start + 2], "", ""][:2]
    return first.strip(), second.strip()
