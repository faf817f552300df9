"""An asset's score in words, the same in `wearhouse explain` and in the report."""

from wearhouse.helpers.wording import format_time, number
from wearhouse.results.reading import Row


def verdict(listed: Row) -> str:
    """What to do about a row of `work_list`, and what is in doubt about its data."""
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
    caveat = ", at placeholder prices" if listed["prices"] == "placeholder" else ""
    return (
        f"Call it in {listed['call_in']}, by {due_by}: priority {listed['priority']:,}, expected "
        f"saving {number(listed['expected_saving'])}{caveat}.{hurry}"
    ) + ("" if listed["is_within_capacity"] else " It lies beyond the workshop's capacity.")


def remaining_life(score: Row, unit: str | None) -> str:
    """The life with its interval. One at the cap reads as "more than"."""
    cap, of_unit = score["max_remaining_life"], f" {unit}" if unit else ""
    life, low, high = (
        "more than " * (value >= cap) + number(value)
        for value in (score[f"remaining_life{end}"] for end in ("", "_low", "_high"))
    )
    if score["remaining_life_low"] >= cap:
        return life + of_unit
    return f"{life}{of_unit} (80% interval {low} to {high})"
