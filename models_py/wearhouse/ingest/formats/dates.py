"""Dates and timestamps as people spell them."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from wearhouse.helpers.sql_text import literal
from wearhouse.ingest.formats.names import name_key
from wearhouse.ingest.formats.numbers import is_given

DateOrder = Literal["day_first", "month_first"]
NOT_A_DATE = "not a date in column"

_DAY_AND_MONTH = re.compile(r"\s*(\d\d?)[-/.] ?(\d\d?)[-/.] ?(\d{4}|\d\d)(?!\d|\.\d)")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_COMPACT = r"((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
_ANY_DATE = re.compile(
    rf"({_DAY_AND_MONTH.pattern}|\d{{4}}[-/.]\d\d?[-/.]\d\d?|{_COMPACT}"
    rf"|\d\d?[-/. ]+{_MONTH}[-/., ]+\d{{2,4}}|{_MONTH}[-/. ]+\d\d?[-/., ]+\d{{2,4}})"
    r"([t, ]+\d\d?[:.]\d\d.*)?",
    re.IGNORECASE,
)
_ISO_DAY, _ISO_CLOCK = r"\d{4}-\d\d-\d\d", r"[T ]\d\d:\d\d(:\d\d(\.\d+)?)?"
_USUAL_CLOCKS = {
    "": "",
    r" \d+:\d\d": " %H:%M",
    r" \d+:\d\d:\d\d": " %H:%M:%S",
    r" \d+:\d\d:\d\d [AP]M": " %I:%M:%S %p",
}
_TIME_OF_DAY = r"([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?( ?[apAP][mM])?"
_CLOCK_NAMES = {"time", "time_of_day", "clock", "zeit", "uhrzeit", "heure", "hora", "ora", "tid"}
_ZONED = r"(?i)^(.*\d:\d\d[\d:.]*(?: ?[ap]m)?) ?(?:z|utc|gmt|(?:utc|gmt)?([-+])(\d\d):?(\d\d)?)$"
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p", " %I:%M%p")
_YEARS = ("%y", "%Y")  # %Y would read 24 as the year 24.
_NAMED_MONTHS = [f"{day}/{y}" for day in ("%d/%b", "%d/%B", "%b/%d", "%B/%d") for y in _YEARS]
_NUMBERED_MONTHS = {"day_first": "%d/%m", "month_first": "%m/%d"}


def is_date(cell: str) -> bool:
    """Return whether a cell is spelled as a date, with or without a time of day."""
    return bool(_ANY_DATE.fullmatch(cell.strip()))


def needs_order(cell: str) -> bool:
    """Return whether the cell begins with a day and a month, both as numbers."""
    return bool(_DAY_AND_MONTH.match(cell))


def reads_both_ways(cell: str) -> bool:
    """Return whether a cell is a different date with its day and month swapped."""
    found = _DAY_AND_MONTH.match(cell)
    return bool(found and int(found[1]) != int(found[2]) and not find_date_order([cell]))


def find_date_order(cells: Iterable[str]) -> DateOrder | None:
    """Return the order of day and month in the first date that reads one way only."""
    for found in filter(None, (_DAY_AND_MONTH.match(cell) for cell, _ in groupby(cells))):
        first, second = int(found[1]), int(found[2])
        if max(first, second) > 12 >= min(first, second):
            return "day_first" if first > 12 else "month_first"
    return None


def in_utc(local: str, zone: str) -> str:
    """Return SQL for a timestamp without zone, as read on a clock in `zone`."""
    return local if zone == "UTC" else f"timezone('UTC', timezone({literal(zone)}, {local}))"


def is_clock_of(date: tuple[str, str], clock: tuple[str, str]) -> bool:
    """Return whether two columns, each a name and a cell, are a date and its time of day."""
    name = name_key(clock[0])
    is_named = name in _CLOCK_NAMES or name == name_key(date[0]).replace("date", "time")
    is_bare_date = is_named and is_date(date[1]) and ":" not in date[1]
    return is_bare_date and bool(re.fullmatch(_TIME_OF_DAY, clock[1].strip()))


def as_timestamp(
    column: str, order: DateOrder | None, zone: str, clock_column: str | None, *, strict: bool
) -> str:
    """Return SQL that reads text as UTC times. If `strict`, other text raises `NOT_A_DATE`."""
    text = f"trim({column}::varchar)"
    if clock_column:
        refusal = f"error('{NOT_A_DATE} {clock_column}: ' || {clock_column})" if strict else "null"
        text += (
            f" || case when regexp_full_match(trim({clock_column}), '{_TIME_OF_DAY}') "
            f"then ' ' || trim({clock_column}) when {is_given(column)} then {refusal} end"
        )
        text = f"({text})"
    clock, sign, hours, minutes = (f"regexp_extract({text}, '{_ZONED}', {n})" for n in (1, 2, 3, 4))
    offset = (
        f"to_minutes(if({sign} = '-', -1, 1) * "
        f"(60 * ('0' || {hours})::integer + ('0' || {minutes})::integer))"
    )
    timestamp = (
        f"case when regexp_matches({text}, '{_ZONED}') then {_local(clock, order)} - {offset} "
        f"else {in_utc(_local(text, order), zone)} end"
    )
    if strict:
        timestamp = f"coalesce({timestamp}, error('{NOT_A_DATE} {column}: ' || {column}))"
    usual = (
        f"when regexp_full_match({text}, '{pattern}') then {reading}"
        for pattern, reading in _usual_spellings(text, order, zone).items()
    )
    return (
        f"coalesce(case {' '.join(usual)} end, "
        f"case when {is_given(text)} and {text} <> 'NaT' then {timestamp} end)"
    )


def _usual_spellings(text: str, order: DateOrder | None, zone: str) -> dict[str, str]:
    """SQL by pattern, ten times as quick as the general way.

    DuckDB's cast needs the patterns: it ignores whatever follows the seconds, such as PM.
    """
    instant = f"try_cast({text} as timestamptz)"
    usual = {
        f"{_ISO_DAY}({_ISO_CLOCK})?": in_utc(f"try_cast({text} as timestamp)", zone),
        rf"{_ISO_DAY}{_ISO_CLOCK}(Z|[-+]\d\d:\d\d)": f"make_timestamp(epoch_us({instant}))",
    }
    for pattern, clock in _USUAL_CLOCKS.items() if order else ():
        days = [f"{_NUMBERED_MONTHS[str(order)]}/%Y".replace("/", mark) + clock for mark in "/."]
        usual[rf"\d\d?[/.]\d\d?[/.]\d{{4}}{pattern}"] = in_utc(
            f"try_strptime({text}, {days})", zone
        )
    return usual


def _local(text: str, order: DateOrder | None) -> str:
    """SQL for the clock's reading. Without an order, a date must read alike both ways."""
    parts = r"^(\d+|[a-zA-Z]+)[-/., ]+(\d+|[a-zA-Z]+)[-/., ]+(\d+)[T,]? *"
    slashed = rf"regexp_replace({text}, '^{_COMPACT}([T, ]+|$)', '\1/\2/\3 ')"
    slashed = rf"trim(regexp_replace({slashed}, '{parts}', '\1/\2/\3 '))"

    def parsed(days: list[str]) -> str:
        return f"try_strptime({slashed}, {[day + clock for day in days for clock in _CLOCKS]})"

    readings = [
        parsed([f"{day}/{year}" for year in _YEARS])
        for name, day in _NUMBERED_MONTHS.items()
        if order in (None, name)
    ]
    numbered = (
        readings[0] if order else f"case when {readings[0]} = {readings[1]} then {readings[0]} end"
    )
    return (
        rf"case when regexp_matches({text}, '^\d{{4}}') then {parsed(['%Y/%m/%d'])} "
        rf"when regexp_matches({text}, '^\d\d?[-/.] ?\d\d?[-/.] ?(\d\d|\d{{4}})(\D|$)') "
        f"then {numbered} else {parsed(_NAMED_MONTHS)} end"
    )
