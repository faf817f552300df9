"""The top of the first screen: what to do, what it saves, and whether to trust the data."""

from dataclasses import dataclass
from datetime import UTC, datetime

from wearhouse.helpers.wording import counted, format_time, number, shorten
from wearhouse.report.blocks import Tile
from wearhouse.report.sections.data_quality import FAILURES
from wearhouse.report.source import Source, column
from wearhouse.results.parts import FLEET
from wearhouse.results.reading import Row
from wearhouse.results.verdicts import price_caveat, work_list_totals

_MOST_ALERTS = 3
_LONGEST_ALERT = 400


@dataclass(frozen=True)
class Overview:
    """The time of the results, their headline figures and their alerts."""

    published_at: str
    tiles: list[Tile]
    alerts: list[str]


def read(source: Source) -> Overview:
    """Return the overview, of the fleet if there is one and otherwise of the rules."""
    fleet = work_list_totals(source.results) if FLEET.is_in(source.results) else {}
    published_at = source.value("select max(finished_at) from runs")
    failures = column(source.rows(FAILURES), "Finding")
    tiles = [_call_in(fleet), _saving(fleet)] if fleet else [_rules(source)]
    tiles += [_freshness(source, published_at, fleet), _checks(source, len(failures))]

    findings = fleet.get("caution"), *failures[:_MOST_ALERTS]
    alerts = [shorten(finding, _LONGEST_ALERT) for finding in findings if finding]
    if rest := failures[_MOST_ALERTS:]:
        alerts.append(f"And {len(rest):,} more, under Data quality.")
    return Overview(format_time(published_at), tiles, alerts)


def _call_in(fleet: Row) -> Tile:
    detail = f"of {counted(fleet['in_service'], 'asset')} in service."
    if 0 < fleet["new"] < fleet["called_in"]:
        detail += f" {fleet['new']:,} newly flagged."
    if waiting := fleet["due"] - fleet["called_in"]:
        detail += f" {waiting:,} more would pay, but the workshop is full."
    return Tile("Call in now", f"{fleet['called_in']:,}", detail)


def _saving(fleet: Row) -> Tile:
    return Tile(
        "Expected saving", number(fleet["saving"]), f"against waiting{price_caveat(fleet)}."
    )


def _rules(source: Source) -> Tile:
    found = source.value("select count(*) from rules where is_deployed")
    targets = source.value("select count(*) from class_counts")
    return Tile("Rules found", f"{found:,}", f"for {counted(targets, 'target')}.")


def _freshness(source: Source, published_at: datetime, fleet: Row) -> Tile:
    """Return a tile with the latest readout's date, or the latest load's if times are numbers."""
    silence = f" {counted(fleet['silent'], 'asset')} went silent." if fleet.get("silent") else ""
    latest = source.value("select max(last_time) from assets") if fleet else None
    if isinstance(latest, datetime):
        days = max(0, (published_at - latest.replace(tzinfo=UTC)).days)
        age = counted(days, "day") if days else "less than a day"
        return Tile("Latest readout", f"{latest:%Y-%m-%d}", f"{age} before these results.{silence}")
    loaded_at = source.value("select max(loaded_at) from loads where status <> 'rejected'")
    day, time = format_time(loaded_at).split(" ", 1)
    return Tile("Latest file loaded", day, f"at {time}.{silence}")


def _checks(source: Source, failed: int) -> Tile:
    passed = source.value("select count(*) from data_checks where status = 'passed'")
    if failed:
        return Tile("Data checks", f"{failed:,} failed", f"{passed:,} passed.", is_alarming=True)
    return Tile("Data checks", "All passed", f"{counted(passed, 'check')} ran.")
