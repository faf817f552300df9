"""The work list, and what opens under an asset. `work_list.js` shows both."""

from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Any, TypeVar

from jinja2.utils import htmlsafe_json_dumps

from wearhouse.helpers.sql_text import identifier
from wearhouse.helpers.wording import format_time, percent
from wearhouse.report.sections.histories import read_histories
from wearhouse.report.source import Source
from wearhouse.results.verdicts import remaining_life, verdict

# With plotly.js at under 5 MB, these keep the file under 10 MB however long the users' names are.
_ALL_BYTES, _ROWS_BYTES, _HISTORIES_BYTES = 4_200_000, 3_000_000, 700_000
_MOST_ROWS, _MOST_DETAILS, _MOST_HISTORIES = 50_000, 3_000, 200
_MOST_ATTRIBUTES = 2

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class WorkList:
    """The rows of the work list, with details and curves for the first of them."""

    columns: list[tuple[str, str]]
    """Each column's heading and kind. A row has one more cell: 1 if the asset is called in."""
    rows: list[tuple[Any, ...]]
    in_service: int
    details: list[dict[str, Any]]
    """What opens under each of the first rows. These and the histories are in the rows' order."""
    histories: list[dict[str, Any]]
    horizon: str
    life_cap: float


def read(source: Source) -> WorkList | None:
    """Return as much of the work list as fits the page, or None if no asset is in service."""
    in_service = source.value("select count(*) from work_list")
    if not in_service:
        return None
    attributes = _attributes(source)
    rows = _fitting(_rows(source, attributes), _ROWS_BYTES)
    histories = _fitting(read_histories(source, min(len(rows), _MOST_HISTORIES)), _HISTORIES_BYTES)
    spare_bytes = _ALL_BYTES - _size(rows) - _size(histories)
    details = _fitting(_details(source, min(len(rows), _MOST_DETAILS)), spare_bytes)
    del histories[len(details) :]
    for kept, what in (
        (rows, "assets, from the end of the work list (table work_list)"),
        (details, "assets' reasons, from the end of the work list (wearhouse explain)"),
        (histories, "assets' charts, from the end of the work list (table readouts)"),
    ):
        source.leave_out(len(kept), in_service, what)
    unit = source.value("select time_unit from work_list limit 1")
    columns = [
        ("Priority", "rank"),
        ("Asset", "asset"),
        ("Call in", "action"),
        ("Risk", "risk"),
        ("Saving", "number"),
        (f"Life left ({unit})" if unit else "Life left", "life"),
        ("Main reason", "text"),
        *((name, "text") for name in attributes),
    ]
    horizon = source.value("select label from classes where class = 1")
    cap = source.value("select printf('%.4g', max_remaining_life)::double from work_list limit 1")
    return WorkList(columns, rows, in_service, details, histories, horizon, cap)


def _size(value: object) -> int:
    return len(htmlsafe_json_dumps(value, separators=(",", ":")))


def _fitting(items: list[_Item], budget: int) -> list[_Item]:
    """Return as many of the first items as fit in `budget` bytes of the page."""
    if _size(items) <= budget:
        return items
    totals = accumulate(_size(item) + 1 for item in items)
    return items[: len(list(takewhile(lambda total: total <= budget, totals)))]


def _attributes(source: Source) -> list[str]:
    """Return the names of the first few attributes, such as a depot, to search and sort by."""
    columns: list[str] = source.results.table("assets").columns
    # The user's columns come last, in the order of their files.
    names = columns[columns.index("in_service") + 1 :]
    shown = names[:_MOST_ATTRIBUTES]
    source.leave_out(len(shown), len(names), "attributes of the assets (table assets)")
    return shown


def _rows(source: Source, attributes: list[str]) -> list[tuple[Any, ...]]:
    return source.results.sql(
        f"""
        select listed.priority, asset_id,
            case
                when listed.is_within_capacity then listed.call_in
                when listed.status <> 'open' then listed.status
                when listed.is_silent then 'silent'
                when listed.is_due then 'no room'
                when listed.data_warning is not null then 'check data'
                else ''
            end,
            round(listed.failure_risk, 4),
            printf('%.6g', listed.expected_saving)::double,
            printf('%.4g', listed.remaining_life)::double,
            if(listed.is_due, coalesce(reasons.signal, ''), '')
            {"".join(f", coalesce(assets.{identifier(name)}::text, '')" for name in attributes)},
            listed.is_within_capacity::integer
        from work_list as listed
        join assets using (asset_id)
        left join (from asset_reasons where rank = 1) as reasons using (asset_id)
        where listed.priority <= {_MOST_ROWS}
        order by listed.priority
        """
    ).fetchall()


def _details(source: Source, count: int) -> list[dict[str, Any]]:
    assets = source.rows(
        f"""
        with listed as (from work_list where priority <= {count})
        select * from listed left join (
            select asset_id, list(reason order by rank) as ranked_reasons
            from asset_reasons semi join listed using (asset_id) group by asset_id
        ) using (asset_id)
        order by priority
        """
    )
    horizons = source.rows("select label, risk_column from classes where class > 0 order by up_to")
    return [
        {
            "verdict": verdict(asset),
            "facts": [
                *((f"Risk {h['label']}", percent(asset[h["risk_column"]])) for h in horizons),
                ("Remaining life", remaining_life(asset, asset["time_unit"])),
                ("As of", format_time(asset["as_of"])),
                *[("Counted from", format_time(asset["reviewed_at"]))]
                * (asset["reviewed_at"] != asset["as_of"]),
            ],
            "reasons": asset["ranked_reasons"] or [asset["reasons"]],
        }
        for asset in assets
    ]
