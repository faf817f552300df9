"""A rule's boundary over the data.

A view draws one alternative on one or two of its terms. It shows only the rows that these terms
decide, so the rule flags a point exactly when it lies in the shaded area.
"""

import random
from typing import Any

from wearhouse.helpers.wording import typeset
from wearhouse.report import figures
from wearhouse.report.blocks import Chart
from wearhouse.report.figures import PALE_BLUE, RED, Figure, axis
from wearhouse.report.source import Source, column
from wearhouse.results.reading import Row

HEIGHT = 260  # Two rules then fit a printed page.
_MOST_VIEWS = 6
_POINTS_OF_A_CLASS = 300
_CLASSES = ((False, "Other rows", PALE_BLUE), (True, "Rows of the target", RED))


def boundary_chart(source: Source, target: str, alternatives: list[list[Row]]) -> Chart:
    """Return a chart of a rule's boundary, with a view for each pair of an alternative's terms."""
    choices = []
    for conditions in alternatives:
        terms = list(dict.fromkeys(part["term"] for part in conditions if _is_drawable(part)))
        # An odd term out is drawn against the one before it.
        pairs = [terms[:end][-2:] for end in range(2, len(terms) + 2, 2)]
        # The longer name fits better along the bottom.
        choices += [(conditions, sorted(pair, key=len, reverse=True)) for pair in pairs]
    source.leave_out(_MOST_VIEWS, len(choices), f"boundaries of {target} (table rule_conditions)")
    views = {}
    for place, (conditions, terms) in enumerate(choices[:_MOST_VIEWS], 1):
        others = [other for other in alternatives if other is not conditions]
        if plot := _boundary(source, target, conditions, others, terms):
            views[f"part {place} of {len(choices)}" if len(choices) > 1 else ""] = plot
    note = "The shaded area is flagged. A sample of the rows that these terms decide."
    return Chart("Boundary", note, views)


def _is_drawable(condition: Row) -> bool:
    return condition["term_sql"] is not None and condition["comparison"] in {"<", ">"}


def _boundary(
    source: Source, target: str, conditions: list[Row], others: list[list[Row]], terms: list[str]
) -> Figure | None:
    axes = [[c for c in conditions if c["term"] == term and _is_drawable(c)] for term in terms]
    undrawn = [part for part in conditions if not any(part in drawn for drawn in axes)]
    decided = " and ".join([_all_hold(undrawn), *(f"not ({_all_hold(r)})" for r in others)])
    rows = _sample(source, target, [drawn[0]["term_sql"] for drawn in axes], decided)
    if not rows:
        return None

    x_range, (x0, x1) = _ranges(column(rows, "x"), axes[0])
    area: dict[str, Any] = {"type": "rect", "x0": x0, "x1": x1, "layer": "below"}
    area |= {"fillcolor": "rgba(194, 65, 12, 0.08)", "line": {"color": RED, "width": 1}}
    if len(axes) == 2:
        y_range, (y0, y1) = _ranges(column(rows, "y"), axes[1])
        y_axis = axis(typeset(terms[1]), range=y_range)
    else:
        jitter = random.Random(0)
        for row in rows:
            row["y"] = round(row["is_actual"] + jitter.uniform(-0.35, 0.35), 2)
        y0, y1, y_axis = -1, 2, {"range": [-0.5, 1.5], "visible": False}
    clouds = [
        figures.points(name, column(own, "x"), column(own, "y"), colour, size=5, opacity=0.8)
        for is_actual, name, colour in _CLASSES
        if (own := [row for row in rows if row["is_actual"] == is_actual])
    ]
    shapes = [area | {"y0": y0, "y1": y1}]
    return figures.figure(
        clouds, axis(typeset(terms[0]), range=x_range), y_axis, shapes=shapes, height=HEIGHT
    )


def _all_hold(conditions: list[Row]) -> str:
    return " and ".join(f"({part['condition_sql']})" for part in conditions) or "true"


def _sample(source: Source, target: str, terms: list[str], condition: str) -> list[Row]:
    return source.rows(
        f"""
        with placed as (
            select snapshot_id, ({terms[0]})::double as x, ({terms[-1]})::double as y
            from snapshots where {condition}
        )
        select is_actual, unnest(
            arg_min({{'x': x, 'y': y}}, hash(snapshot_id), {_POINTS_OF_A_CLASS}), recursive := true
        )
        from placed join snapshot_scores using (snapshot_id)
        where target = ? and is_actual is not null and isfinite(x) and isfinite(y)
        group by is_actual order by all
        """,
        target,
    )


def _ranges(values: list[float], conditions: list[Row]) -> tuple[list[float], list[float]]:
    """Return an axis's range, and the stretch of it in which all its conditions hold."""
    shown = values + column(conditions, "threshold")
    margin = 0.04 * (max(shown) - min(shown)) or 1
    low, high = min(shown) - margin, max(shown) + margin
    # An open end lies beyond the axis, so that no border is drawn there.
    start = max([low - margin, *(c["threshold"] for c in conditions if c["comparison"] == ">")])
    end = min([high + margin, *(c["threshold"] for c in conditions if c["comparison"] == "<")])
    return [low, high], [start, end]
