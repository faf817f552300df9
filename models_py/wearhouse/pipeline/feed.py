"""Tell by the wall clock whether a fleet's readouts have stopped coming."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import has_table
from wearhouse.helpers.wording import format_time
from wearhouse.settings.durations import SECONDS, in_words
from wearhouse.settings.fleet import FleetSettings

_USUAL_GAPS = 3
_LEAST_DAYS_WITHOUT_DATES = 30
# A readout with the wrong year must not keep the feed alive. A wrong zone is under a day.
_LATEST_READOUT = "select max(last_time) from assets where last_time <= ?"
_LATEST_LOAD = "select max(loaded_at) from loads where role = 'readouts' and status = 'loaded'"
_USUAL_GAP = """
    select coalesce(median(({0}(last_time) - {0}(first_time)) / (readouts - 1)), 0)
    from assets where readouts > 1
"""


@dataclass(frozen=True)
class DeadFeed:
    """A feed that has delivered no readouts for longer than its limit."""

    last_heard_at: datetime
    """The latest readout; where times are plain numbers, the last load of readouts."""
    limit_seconds: int
    message: str


def find_dead_feed(results: DuckDBPyConnection, fleet: FleetSettings) -> DeadFeed | None:
    """Return the fleet's dead feed; None while readouts keep coming, or without a fleet."""
    if not (fleet.train and has_table(results, "main.loads") and has_table(results, "main.assets")):
        return None
    now = datetime.now(UTC)
    is_calendar = results.sql("select last_time from assets").types[0] == "TIMESTAMP"
    if is_calendar:
        tomorrow = (now + timedelta(days=1)).replace(tzinfo=None)
        ((latest,),) = results.execute(_LATEST_READOUT, [tomorrow]).fetchall()
        latest, what = latest and latest.replace(tzinfo=UTC), "the latest readout is from"
    else:
        ((latest,),) = results.sql(_LATEST_LOAD).fetchall()
        what = "readouts were last loaded on"
    limit = _limit_seconds(results, fleet, is_calendar)
    if not latest or (now - latest).total_seconds() <= limit:
        return None
    message = (
        f"The feed has stopped: {what} {format_time(latest)}, over "
        f"{in_words(limit / SECONDS['days'], 'days')} ago, so the work list is stale. Check the "
        "export that delivers the readouts. If such a pause is usual, raise fleet.silent_after."
    )
    return DeadFeed(latest, limit, message)


def _limit_seconds(results: DuckDBPyConnection, fleet: FleetSettings, is_calendar: bool) -> int:
    # Numbers without a unit, such as cycles, say nothing about the wall clock.
    unit = SECONDS[fleet.time_unit or "days"] if fleet.time_unit or is_calendar else 0
    ((gap,),) = results.sql(_USUAL_GAP.format("epoch" if is_calendar else "")).fetchall()
    gap_in_units = gap / unit if is_calendar else gap
    limit = unit * (fleet.silent_after or max(fleet.horizons[-1], _USUAL_GAPS * gap_in_units))
    return round(limit if is_calendar else max(limit, _LEAST_DAYS_WITHOUT_DATES * SECONDS["days"]))
