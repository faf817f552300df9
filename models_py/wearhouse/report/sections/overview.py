"""The top of the first screen: what to do, what it saves, and whether to trust the data."""

from dataclasses import dataclass
from datetime import UTC, datetime

from wearhouse.helpers.wording import counted, format_time, number, shorten
from wearhouse.report.blocks import Tile
from wearhouse.report.sections.data_quality import FAILURES
from wearhouse.report.source import Source, column
from wearhouse.results.reading import Row

_MOST_ALERTS = 3
_LONGEST_ALERT = 400


@dataclass(frozen=True)
class Overview:
    published_at: str
    tiles: list[Tile]
    alerts: list[str]


def read(source: Source) -> Overview:
    (fleet,) = source.rows(
        """
        select count(*) as in_service,
            count(*) filter (is_within_capacity) as called_in,
            count(*) filter (
                is_due and status = 'open' and not (is_silent or is_within_capacity)
            ) as waiting,
            count(*) filter (is_within_capacity and change = 'newly flagged') as new,
            count(*) filter (is_silent) as silent,
            coalesce(sum(expected_saving) filter (is_within_capacity), 0) as saving,
            any_value(prices) as prices, any_value(caution) as caution
        from work_list left join (select asset_id, change from work_list_changes) using (asset_id)
        """
    )
    published_at = source.value("select max(finished_at) from runs")
    failed = source.value(f"select count(*) from ({FAILURES})")
    tiles = [_call_in(fleet), _saving(fleet)] if source.has("assets") else [_rules(source)]
    tiles += [_freshness(source, published_at, fleet["silent"]), _checks(source, failed)]

    failures = column(source.rows(f"{FAILURES} limit {_MOST_ALERTS}"), "Finding")
    alerts = [shorten(alert, _LONGEST_ALERT) for alert in (fleet["caution"], *failures) if alert]
    if failed > len(failures):
        alerts.append(f"And {failed - len(failures):,} more, under Data quality.")
    return Overview(format_time(published_at), tiles, alerts)


def _call_in(fleet: Row) -> Tile:
    detail = f"of {counted(fleet['in_service'], 'asset')} in service."
    if 0 < fleet["new"] < fleet["called_in"]:
        detail += f" {fleet['new']:,} newly flagged."
    if fleet["waiting"]:
        detail += f" {fleet['waiting']:,} more would pay, but the workshop is full."
    return Tile("Call in now", f"{fleet['called_in']:,}", detail)


def _saving(fleet: Row) -> Tile:
    caveat = ", at placeholder prices" if fleet["prices"] == "placeholder" else ""
    return Tile("Expected saving", number(fleet["saving"]), f"against waiting{caveat}.")


def _rules(source: Source) -> Tile:
    found = source.value("select count(*) from rules where is_deployed")
    targets = source.value("select count(*) from class_counts")
    return Tile("Rules found", f"{found:,}", f"for {counted(targets, 'target')}.")


def _freshness(source: Source, published_at: datetime, silent: int) -> Tile:
    """Times that are not on a calendar say nothing of freshness, so the latest load stands in."""
    silence = f" {counted(silent, 'asset')} went silent." if silent else ""
    latest = source.value("select max(last_time) from assets")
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
