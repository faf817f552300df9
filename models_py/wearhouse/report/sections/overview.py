"""The top of the first screen: what to do, what it saves, and whether to trust the data."""

from dataclasses import dataclass

from wearhouse.report.blocks import Tile
from wearhouse.report.source import Source, column
from wearhouse.results import Row
from wearhouse.wording import counted, moment, number, shorten

_MOST_ALERTS = 4


@dataclass(frozen=True)
class Overview:
    published_at: str
    tiles: list[Tile]
    alerts: list[str]


def read(source: Source) -> Overview:
    (fleet,) = source.rows(
        """
        select count(*) as in_service,
            count(*) filter (predicted_class > 0) as due,
            count(*) filter (is_within_capacity) as called_in,
            coalesce(sum(expected_saving) filter (is_within_capacity), 0) as saving,
            any_value(prices) as prices, any_value(caution) as caution
        from work_list
        """
    )
    failures = column(
        source.rows("select summary from data_checks where status <> 'passed'"), "summary"
    )
    tiles = [_call_in(fleet), _saving(fleet)] if source.has("assets") else []
    alerts = [
        shorten(alert, 400) for alert in [fleet["caution"], *failures[:_MOST_ALERTS]] if alert
    ]
    if len(failures) > _MOST_ALERTS:
        alerts.append(f"And {len(failures) - _MOST_ALERTS:,} more, under Data quality.")
    return Overview(
        moment(source.value("select max(started_at) from runs")),
        [*tiles, _freshness(source), _checks(source, len(failures))],
        alerts,
    )


def _call_in(fleet: Row) -> Tile:
    detail = f"of {counted(fleet['in_service'], 'asset')} in service."
    if waiting := fleet["due"] - fleet["called_in"]:
        detail += f" {waiting:,} more would pay, but the workshop is full."
    return Tile("Call in now", f"{fleet['called_in']:,}", detail)


def _saving(fleet: Row) -> Tile:
    caveat = ", at placeholder prices" if fleet["prices"] == "placeholder" else ""
    return Tile("Expected saving", number(fleet["saving"]), f"against calling in none{caveat}.")


def _freshness(source: Source) -> Tile:
    loaded_at = source.value("select max(started_at) from runs")
    day, time = moment(loaded_at).split(" ", 1)
    files = source.value("select count(*) from loads")
    return Tile("Data loaded", day, f"at {time}, from {counted(files, 'file')}.")


def _checks(source: Source, failed: int) -> Tile:
    passed = source.value("select count(*) from data_checks where status = 'passed'")
    if failed:
        return Tile("Data checks", f"{failed:,} failed", f"{passed:,} passed.", is_alarming=True)
    return Tile("Data checks", "All passed", f"{counted(passed, 'check')} ran.")
