"""The work list's totals and an asset's score in words, for the terminal and the report."""

from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import rows_of
from wearhouse.helpers.wording import format_time, number
from wearhouse.results.reading import Row

_TOTALS = """
    select count(*) as in_service,
        count(*) filter (is_due and status = 'open' and not is_silent) as due,
        count(*) filter (is_within_capacity) as called_in,
        count(*) filter (is_within_capacity and change = 'newly flagged') as new,
        count(*) filter (is_silent) as silent,
        coalesce(sum(expected_saving) filter (is_within_capacity), 0) as saving,
        any_value(prices) as prices, any_value(caution) as caution
    from work_list left join (select asset_id, change from work_list_changes) using (asset_id)
"""


def work_list_totals(results: DuckDBPyConnection) -> Row:
    """Return the work list's counts of assets, its expected saving and any caution."""
    return rows_of(results.sql(_TOTALS))[0]


def price_caveat(row: Row) -> str:
    """Return the words to follow a saving that rests on placeholder prices, or none."""
    return ", at placeholder prices" if row["prices"] == "placeholder" else ""


def verdict(listed: Row) -> str:
    """Return what to do about a row of `work_list`, and any doubt about its data."""
    doubt = listed["data_warning"]
    return _advice(listed) + (f" Check its data: {doubt}." if doubt else "")


def _advice(listed: Row) -> str:
    if listed["status"] != "open":
        return f"It is marked as {listed['status']}, so it is not to be called in."
    if listed["is_silent"]:
        return (
            "It has gone silent, so this score is out of date. Find out why it stopped reporting."
        )
    due_by = None if listed["due_by"] is None else format_time(listed["due_by"])
    if not listed["is_due"]:
        return "Leave it running." + (
            f" On today's readings it is due by {due_by}." if due_by else ""
        )
    hurry = " That is sooner than the notice allows." * (listed["call_in"] == "at once")
    return (
        f"Call it in {listed['call_in']}, by {due_by}: priority {listed['priority']:,}, expected "
        f"saving {number(listed['expected_saving'])}{price_caveat(listed)}.{hurry}"
    ) + ("" if listed["is_within_capacity"] else " It lies beyond the workshop's capacity.")


def remaining_life(score: Row, unit: str | None) -> str:
    """Return the remaining life and its interval in words. A life at the cap is "more than"."""
    cap, of_unit = score["max_remaining_life"], f" {unit}" if unit else ""
    life, low, high = (
        "more than " * (value >= cap) + number(value)
        for value in (score[f"remaining_life{end}"] for end in ("", "_low", "_high"))
    )
    if score["remaining_life_low"] >= cap:
        return life + of_unit
    return f"{life}{of_unit} (80% interval {low} to {high})"
