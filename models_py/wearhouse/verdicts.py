"""An asset's score in words, the same in `wearhouse explain` and in the report."""

from wearhouse.results import Row
from wearhouse.wording import number


def verdict(listed: Row) -> str:
    """What to do about a row of `work_list`."""
    if listed["status"] != "open":
        return f"It is marked as {listed['status']}, so it is not to be called in."
    if listed["is_silent"]:
        return (
            "It has gone silent, so this score is out of date. Find out why it stopped reporting."
        )
    if listed["predicted_class"] == 0:
        return "Leave it running."
    caveat = ", at placeholder prices" if listed["prices"] == "placeholder" else ""
    return (
        f"Call it in {listed['call_in']}: priority {listed['priority']:,}, expected saving "
        f"{number(listed['expected_saving'])}{caveat}."
    ) + ("" if listed["is_within_capacity"] else " It lies beyond the workshop's capacity.")


def remaining_life(score: Row, unit: str | None) -> str:
    if score["remaining_life"] is None:
        return "unknown"
    life, low, high = (number(score[f"remaining_life{end}"]) for end in ("", "_low", "_high"))
    return f"{life}{f' {unit}' if unit else ''} (80% interval {low} to {high})"
