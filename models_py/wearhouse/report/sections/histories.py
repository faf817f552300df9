"""The latest readouts of the signals behind each asset's reasons, and the fleet's normal band."""

from dataclasses import dataclass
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
    curves = grouped(_curves(source, listed, signals), "priority") if signals else {}
    bands = _bands(source, signals) if signals else {}
    assets = []
    for priority in range(1, count + 1):
        own = curves.get(str(priority), [])
        assets.append(
            {
                "times": own[0]["times"] if own else [],
                "curves": [(curve["place"], curve["cells"]) for curve in own],
            }
        )
    titled = [
        {"title": signal["title"], "band": bands.get(place)} for place, signal in enumerate(signals)
    ]
    return Histories(titled, assets)


def _cited_signals(source: Source, listed: str) -> list[Row]:
    signals = source.first(
        _MOST_SIGNALS,
        "signals that reasons cite have no chart, the least cited (table readouts)",
        f"""
        select signal, kind, signal || if(kind = 'counter', ', rate of increase', '') as title
        from asset_reasons join ({listed}) using (asset_id) join signal_quality using (signal)
        group by all order by count(*) desc, signal
        """,
    )
    names = column(source.rows("select signal from signal_quality"), "signal")
    # A signal that is named like one of Wearhouse's own columns has another name in `readouts`.
    columns = dict(
        zip(names, source.results.table("readouts").columns[-len(names) :], strict=False)
    )
    return [signal | {"column": columns[signal["signal"]]} for signal in signals]


def _cells(assets: str, signals: list[Row]) -> str:
    """A query with a row for each of these assets' latest readouts and each signal."""
    measures, elapsed = [], "readout_time - lag(readout_time) over history"
    for signal in signals:
        value = f"readouts.{identifier(signal['column'])}"
        rise = f"{value} - lag({value}) over history"
        # A counter that falls was reset, so its rate is unknown.
        rate = f"if({rise} >= 0, ({rise}) / nullif({elapsed}, 0), null)"
        measures.append(rate if signal["kind"] == "counter" else value)
    return f"""
        with latest as (
            select asset_id, readout_number from readouts semi join ({assets}) using (asset_id)
            qualify row_number() over (partition by asset_id order by readout_number desc)
                <= {_READOUTS}
        ),
        measured as (
            select asset_id, readout_number, readout_time, [{", ".join(measures)}] as cells
            from readouts semi join latest using (asset_id, readout_number)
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
            select asset_id, priority, rank, list_position(?, signal) - 1 as place
            from asset_reasons join ({listed}) using (asset_id)
        )
        select priority, place, list(readout_time order by readout_number) as times,
            list(printf('%.5g', cell)::double order by readout_number) as cells
        from ({_cells(listed, signals)}) join cited using (asset_id, place)
        group by priority, rank, place order by priority, rank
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
