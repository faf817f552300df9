"""Numbers, times and long names as people read them."""

import math
from datetime import UTC, datetime


def number(value: float) -> str:
    """Format a number with three significant digits, or with all its whole ones."""
    if not math.isfinite(value):
        return str(value)
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def percent(share: float) -> str:
    """Format a share as a percentage with one decimal."""
    return f"{share:.1%}"


def score(value: float) -> str:
    """Format a metric, such as F1, with three decimals."""
    return f"{value:.3f}"


def counted(count: int, noun: str) -> str:
    """Format a count with its noun: "1 row", "1,200 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_time(time: datetime | float) -> str:
    """Format a readout's time: a plain number, or a calendar time in UTC."""
    if not isinstance(time, datetime):
        return f"{time:.10g}"
    return f"{time.astimezone(UTC) if time.tzinfo else time:%Y-%m-%d %H:%M} UTC"


def typeset(formula: str) -> str:
    """Replace the asterisks in a formula by multiplication signs."""
    return formula.replace(" * ", " \N{MULTIPLICATION SIGN} ")


def shorten(text: str, most: int) -> str:
    """Cut the middle out of a long text, since long names tend to share a beginning."""
    if len(text) <= most:
        return text
    tail = (most - 1) // 2
    return f"{text[: most - 1 - tail]}…{text[-tail:]}"
