"""Lengths of time, written as a bare number or as one with a unit, such as `7 days`."""

import re
from typing import Any, Literal

Unit = Literal["seconds", "minutes", "hours", "days", "weeks"]
SECONDS: dict[Unit, int] = {
    "seconds": 1,
    "minutes": 60,
    "hours": 3600,
    "days": 86_400,
    "weeks": 604_800,
}
_SHORT: dict[str, Unit] = {"sec": "seconds", "min": "minutes", "hr": "hours"}
_SPELLINGS = _SHORT | {word: unit for unit in SECONDS for word in (unit[0], unit[:-1])}


def amount_and_unit(value: Any) -> tuple[float, Unit] | None:
    """Parse a length such as `7 days`. Return None unless it is a number and a word."""
    found = isinstance(value, str) and re.fullmatch(r"\s*(\d*\.?\d+)\s*([a-zA-Z]+)\s*", value)
    if not found:
        return None
    word = found[2].lower()
    unit = _SPELLINGS.get(word) or _SPELLINGS.get(word.removesuffix("s"))
    if unit is None or word in ("m", "ms"):
        raise ValueError(f"{value!r} needs one of the units {', '.join(SECONDS)}")
    return float(found[1]), unit


def in_unit(value: Any, unit: Unit) -> Any:
    """Convert a length with a unit to a number of `unit`. Return anything else as it is."""
    if isinstance(value, list):
        return [in_unit(entry, unit) for entry in value]
    found = amount_and_unit(value)
    return found[0] * SECONDS[found[1]] / SECONDS[unit] if found else value


def in_words(amount: float, unit: Unit | None) -> str:
    """Write a length with its unit, or with a smaller one that makes it a whole number."""
    if unit is None:
        return f"{amount:.10g}"
    seconds = round(amount * SECONDS[unit], 6)
    whole = [u for u, size in SECONDS.items() if size <= SECONDS[unit] and seconds % size == 0]
    unit = whole[-1] if whole else unit
    count = seconds / SECONDS[unit]
    return f"{count:.10g} {unit[:-1] if count == 1 else unit}"
