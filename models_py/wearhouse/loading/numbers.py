"""Numbers as people spell them: either decimal mark, grouped thousands, words for "missing"."""

import re
from collections.abc import Iterable
from typing import Literal

from wearhouse.sql_text import literal

MISSING_SPELLINGS = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n")
NOT_A_NUMBER = "not a number in column"
_GROUP_MARKS = {".": ", \u00a0\u202f", ",": ". \u00a0\u202f"}
DecimalMark = Literal[".", ","]


def _spelling(mark: DecimalMark) -> str:
    group = f"[{_GROUP_MARKS[mark]}]"
    whole = rf"\d*|[1-9]\d{{0,2}}({group}\d{{3}})+"
    return rf"[-+]?({whole})([{mark}]\d+)?([eE][-+]?\d+)?"


_WITH_POINT, _WITH_COMMA = re.compile(_spelling(".")), re.compile(_spelling(","))


def find_decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The mark that more cells can only be read with. None if no cell settles it."""
    lead = sum(
        bool(_WITH_POINT.fullmatch(cell)) - bool(_WITH_COMMA.fullmatch(cell))
        for cell in map(str.strip, cells)
    )
    return "." if lead > 0 else "," if lead < 0 else None


def is_ambiguous(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+]?[1-9]\d{0,2}[.,]\d{3}", cell.strip()))


def is_number(cell: str) -> bool:
    return bool(_WITH_POINT.fullmatch(cell.strip()) or _WITH_COMMA.fullmatch(cell.strip()))


def respelled(column: str, mark: DecimalMark | None) -> str:
    """SQL for a number's text with a decimal point and no grouping; NULL if it is no number."""
    if mark is None:
        return "null"
    plain = f"translate({column}, '{mark}{_GROUP_MARKS[mark]}', '.')"
    return f"case when regexp_full_match(trim({column}), '{_spelling(mark)}') then {plain} end"


def as_number(column: str, mark: DecimalMark | None) -> str:
    """SQL for a text column as finite doubles. Any other word raises `NOT_A_NUMBER`."""
    fallback = f"try_cast({respelled(column, mark)} as double)"
    first = fallback if mark == "," else f"try_cast({column} as double)"
    missing = ", ".join(map(literal, MISSING_SPELLINGS))
    return (
        f"case when isfinite({first}) then {first} "
        f"when lower(trim({column})) not in ({missing}) "
        f"and coalesce(isfinite(try_cast({column} as double)), true) "
        f"then coalesce({fallback}, error('{NOT_A_NUMBER} {column}: ' || {column})) end"
    )
