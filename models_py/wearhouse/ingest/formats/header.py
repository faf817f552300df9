"""Find the header among the first rows of a text file or a sheet."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_high

from wearhouse.errors import WearhouseError
from wearhouse.ingest.formats.dates import is_date
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.numbers import is_number

TITLE_ROWS = 50
Row = tuple[int, list[str]]
"""The number of the line on which a row ends, and its cells."""


def find_header(rows: Sequence[Row], known_columns: Sequence[str]) -> Row | None:
    """Find the row that names most of `known_columns`, and the widest of those.

    With none known, it is the first row of words that is nearly as wide as the rows below it.
    """
    filled = [(row, _filled(row[1])) for row in rows[: TITLE_ROWS + 10]]
    filled = [(row, cells) for row, cells in filled if cells]
    if known_columns:
        best, best_score = None, (0, 0)
        for row, cells in filled:
            if best and not _are_names(cells):
                if len(cells) >= best_score[1] > 2:
                    break
                continue
            score = count_known(cells, known_columns), len(cells)
            if score[0] and score[1] > 1 and score > best_score:
                best, best_score = row, score
        return best
    for index, (row, cells) in enumerate(filled):
        below = [len(cells) for _, cells in filled[index + 1 :]] or [0]
        is_wide = len(cells) > max(1, 0.7 * median_high(below) - 0.5)
        following = filled[index + 1][1] if index + 1 < len(filled) else []
        is_title = len(following) > len(cells) and not any(map(_is_value, following))
        if is_wide and _are_names(cells) and not is_title:
            return row
    return None


def count_known(cells: Sequence[str], known_columns: Sequence[str]) -> int:
    """Count the `known_columns` that the cells name, in any spelling."""
    return len(set(map(name_key, known_columns)).intersection(map(name_key, cells)))


def column_names(cells: Sequence[str], below: Sequence[Row]) -> list[str]:
    """Return the header's names, making one up for each unnamed column that has values.

    Unnamed columns that come first, as a row index does, stay without.
    """
    names = [cell.replace("\ufeff", "").strip() for cell in cells]
    first = next(position for position, name in enumerate(names) if name)
    for position in range(first, len(names)):
        if not names[position] and any("".join(row[position:][:1]).strip() for _, row in below):
            names[position] = f"unnamed {position + 1}"
    return names


def require_distinct(names: Sequence[str], place: str) -> None:
    """Raise if two columns have the same name, in any spelling."""
    for key, copies in Counter(name_key(name) for name in names if name).most_common(1):
        if copies > 1:
            raise WearhouseError(f"{place}: two columns are named {key!r}. Rename one.")


class NoHeaderError(WearhouseError):
    """A file or sheet has no row that could be its header."""

    def __init__(self, label: str, start: str, known_columns: Sequence[str], setting: str) -> None:
        wanted, remedy = "row", "Add a first row that names the columns."
        if known_columns:
            wanted = f"with a column {known_columns[0]!r}"
            remedy = f"Add the column, or correct {setting}."
        super().__init__(f"{label} has no header {wanted}; it begins {start[:80]!r}. {remedy}")


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _are_names(cells: Sequence[str]) -> bool:
    """Whether cells could be a header. Bins may be named by numbers, so two words will do."""
    words = sum(not is_number(cell) for cell in cells)
    return (words == len(cells) or words >= 2) and not any(map(is_date, cells))
