"""Numbers, times and long names as people read them."""

import math
from datetime import UTC, datetime


def number(value: float) -> str:
    """Three significant digits, or all the whole ones."""
    if not math.isfinite(value):
        return str(value)
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def percent(share: float) -> str:
    return f"{share:.1%}"


def score(value: float) -> str:
    return f"{value:.3f}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_time(time: datetime | float) -> str:
    """A readout's time is a number or a calendar time; one without a zone is in UTC."""
    if not isinstance(time, datetime):
        return f"{time:.10g}"
    return f"{time.astimezone(UTC) if time.tzinfo else time:%Y-%m-%d %H:%M} UTC"


def typeset(formula: str) -> str:
    return formula.replace(" * ", " \N{MULTIPLICATION SIGN} ")


def shorten(text: str, most: int) -> str:
    """Keeps both ends, since long names tend to share a beginning."""
    if len(text) <= most:
        return text
    tail = (most - 1) // 2
    return f"{text[: most - 1 - tail]}…{text[-tail:]}"
