"""Numbers as people spell them: either decimal mark, grouped thousands, words for "missing"."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from wearhouse.helpers.sql_text import literal

MISSING_SPELLINGS = ("", "-", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n")
NOT_A_NUMBER = "not a number in column"
DecimalMark = Literal[".", ",", "unsettled"]
"""Where it is unsettled, a point is as likely to group thousands as a comma is."""

_GROUP_MARKS = {".": ", \u00a0\u202f\u2019", ",": ". \u00a0\u202f\u2019"}
_AMBIGUOUS = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_CONVINCING_LEAD = 25


def _spelling(mark: str) -> str:
    group = f"[{_GROUP_MARKS[mark]}']"
    whole = rf"\d+|[1-9]\d{{0,2}}({group}\d{{3}})+"
    return rf"[-+{chr(0x2212)}]?(({whole})([{mark}]\d+)?|[{mark}]\d+)([eE][-+]?\d+)?"


_WITH_POINT, _WITH_COMMA = re.compile(_spelling(".")), re.compile(_spelling(","))


def find_decimal_mark(cells: Iterable[str]) -> DecimalMark | None:
    """Return the decimal mark that most cells require, or None if they do not settle it."""
    lead = 0
    for cell in cells:
        if "." in cell or "," in cell:
            bare = cell.strip()
            lead += bool(_WITH_POINT.fullmatch(bare)) - bool(_WITH_COMMA.fullmatch(bare))
            if abs(lead) == _CONVINCING_LEAD:
                break
    return "." if lead > 0 else "," if lead < 0 else None


def is_missing(cell: str, missing: Sequence[str] = ()) -> bool:
    """Return whether a cell spells a missing value, or is one of the words in `missing`."""
    return cell.strip().lower() in (*MISSING_SPELLINGS, *missing)


def is_ambiguous(cell: str) -> bool:
    """Return whether a number's one mark may be decimal or group thousands, as in 1,234."""
    return bool(re.fullmatch(_AMBIGUOUS, cell.strip()))


def is_number(cell: str) -> bool:
    """Return whether a cell is a number, with either decimal mark."""
    return bool(_WITH_POINT.fullmatch(cell.strip()) or _WITH_COMMA.fullmatch(cell.strip()))


def respelled(column: str, mark: str) -> str:
    """Return SQL for a number's text with a decimal point and no grouping, or else NULL."""
    marks = literal(f"{mark}\u2212{_GROUP_MARKS[mark]}'")
    return (
        f"case when regexp_full_match(trim({column}), {literal(_spelling(mark))}) "
        f"then translate({column}, {marks}, '.-') end"
    )


def as_number(
    column: str, mark: DecimalMark | None, *, strict: bool = True, missing: Sequence[str] = ()
) -> str:
    """Return SQL that reads text as finite doubles. If `strict`, a word raises an error.

    `missing` has further words, in lower case, that stand for a missing value.
    """
    cast = plain = f"try_cast({column} as double)"
    grouped = f"try_cast({respelled(column, ',' if mark == ',' else '.')} as double)"
    is_clear = f"not regexp_full_match(trim({column}), '{_AMBIGUOUS}')"
    if mark == ",":
        plain = f"try_cast(replace(replace({column}, '.', '?'), ',', '.') as double)"
    elif mark != ".":
        grouped = f"case when {is_clear} then {grouped} end"
    if mark == "unsettled":
        plain = f"case when {is_clear} then {plain} end"
    if strict:
        grouped = f"coalesce({grouped}, error('{NOT_A_NUMBER} {column}: ' || {column}))"
    return (
        f"case when isfinite({plain}) then {plain} "
        f"when {is_given(column, missing)} and coalesce(isfinite({cast}), true) then {grouped} end"
    )


def is_given(column: str, missing: Sequence[str] = ()) -> str:
    """Return SQL that is true unless a text column spells a missing value."""
    spellings = ", ".join(map(literal, [*MISSING_SPELLINGS, *missing]))
    return f"lower(trim({column})) not in ({spellings})"
