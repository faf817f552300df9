"""An asset's latest readouts: its risk, the signals behind its reasons, and their normal band."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from wearhouse.report.source import Source, column, grouped
from wearhouse.results import Row
from wearhouse.sql_text import identifier

_READOUTS = 60
_MOST_SIGNALS = 40
_HEALTHY_ASSETS = 500


@dataclass(frozen=True)
class Histories:
    signals: list[Row]
    """A title, and the low and high edge of the band."""
    assets: list[dict[str, Any]]
    """In the order of the work list. A curve names its signal by its place in `signals`."""


def read_histories(source: Source, count: int) -> Histories:
    listed = f"select asset_id, priority from work_list where priority <= {count}"
    signals = _cited_signals(source, listed)
    curves = grouped(_curves(source, listed, signals), "asset_id") if signals else {}
    bands = _bands(source, signals) if signals else {}
    assets = [
        {
            "times": [_plottable(time) for time in asset["times"]],
            "risks": asset["risks"],
            "curves": [(c["place"], c["cells"]) for c in curves.get(asset["asset_id"], [])],
        }
        for asset in _risks(source, listed)
    ]
    titled = [
        {"title": signal["title"], "band": bands.get(place)} for place, signal in enumerate(signals)
    ]
    return Histories(titled, assets)


def _plottable(time: datetime | float) -> str | float:
    return str(time).removesuffix(" 00:00:00") if isinstance(time, datetime) else time


def _latest(assets: str) -> str:
    """A query for these assets' latest readouts. Earlier lives are another part's history."""
    return f"""
        select asset_id, readout_number, readout_time
        from readouts semi join ({assets}) using (asset_id)
        window newest as (partition by asset_id order by readout_number desc)
        qualify row_number() over newest <= {_READOUTS} and life = first(life) over newest
    """


def _risks(source: Source, listed: str) -> list[Row]:
    return source.rows(
        f"""
        select asset_id, list(readout_time order by readout_number) as times,
            list(printf('%.3g', failure_risk)::double order by readout_number) as risks
        from ({listed})
        left join ({_latest(listed)}) using (asset_id)
        left join (select asset_id, readout_number, failure_risk from risk_trends)
            using (asset_id, readout_number)
        group by priority, asset_id order by priority
        """
    )


def _cited_signals(source: Source, listed: str) -> list[Row]:
    signals = source.first(
        _MOST_SIGNALS,
        "cited signals' charts, the least cited (table readouts)",
        f"""
        select signal, kind, signal || if(kind = 'counter', ', rate of increase', '') as title
        from asset_reasons join ({listed}) using (asset_id) join signal_quality using (signal)
        group by all order by count(*) desc, signal
        """,
    )
    # A signal that is named like one of Wearhouse's own columns has another name in `readouts`,
    # where the signals come last and in this order.
    names = column(source.rows("select signal from signal_quality"), "signal")
    published = source.results.table("readouts").columns
    columns = dict(zip(reversed(names), reversed(published), strict=False))
    return [signal | {"column": columns[signal["signal"]]} for signal in signals]


def _measure(signal: Row) -> str:
    value = identifier(signal["column"])
    if signal["kind"] != "counter":
        return value
    rise, elapsed = (f"({name} - lag({name}) over history)" for name in (value, "age"))
    # A counter that falls was reset, so its rate is unknown.
    return f"if({rise} >= 0, {rise} / nullif({elapsed}, 0), null)"


def _cells(assets: str, signals: list[Row]) -> str:
    """A query with a row for each of these assets' latest readouts and each signal."""
    return f"""
        with measured as (
            select asset_id, readout_number, [{", ".join(map(_measure, signals))}] as cells
            from readouts semi join ({_latest(assets)}) using (asset_id, readout_number)
            window history as (partition by asset_id order by readout_number)
        )
        select * exclude (cells), unnest(range({len(signals)})) as place,
            unnest(list_transform(cells, lambda cell: if(isfinite(cell), cell, null))) as cell
        from measured
    """


def _curves(source: Source, listed: str, signals: list[Row]) -> list[Row]:
    return source.rows(
        f"""
        with cited as (
            select asset_id, rank, list_position(?, signal) - 1 as place
            from asset_reasons semi join ({listed}) using (asset_id)
        )
        select asset_id, place, list(printf('%.6g', cell)::double order by readout_number) as cells
        from ({_cells(listed, signals)}) join cited using (asset_id, place)
        group by asset_id, rank, place order by asset_id, rank
        """,
        column(signals, "signal"),
    )


def _bands(source: Source, signals: list[Row]) -> dict[int, list[float] | None]:
    healthy = f"""
        select asset_id from work_list where predicted_class = 0
        order by hash(asset_id) limit {_HEALTHY_ASSETS}
    """
    query = f"select place, quantile_cont(cell, [0.1, 0.9]) from ({_cells(healthy, signals)})"
    return dict(source.results.sql(f"{query} group by place").fetchall())
