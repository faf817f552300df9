"""plotly.js figures as plain JSON. `charts.js` holds the look that they share."""

import html
import math
from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from wearhouse.helpers.wording import percent, shorten

Figure = dict[str, Any]
Trace = dict[str, Any]

BLUE, RED, GREY, PALE_BLUE = "#1f5fa8", "#c2410c", "#8a94a1", "#9dbde0"
PALETTE = [BLUE, RED, "#0f8a6d", "#8b5cb8", "#b8860b", GREY]
SEQUENTIAL = [[0, "#f3f7fb"], [1, "#6ea3d8"]]
DIVERGING = [[0, "#6ea3d8"], [0.5, "#f7f7f5"], [1, "#ec9265"]]
_LONGEST_LABEL = 40
_HEIGHT, _ROW_PIXELS = 300, 22


def figure(
    traces: Sequence[Trace], x: Mapping[str, Any], y: Mapping[str, Any], **layout: Any
) -> Figure:
    """Return a figure of these traces and axes, with its text escaped."""
    return _inert({"data": traces, "layout": {"height": _HEIGHT, "xaxis": x, "yaxis": y} | layout})


def axis(title: str, **options: Any) -> dict[str, Any]:
    """Return an axis with a title."""
    return {"title": {"text": shorten(title, _LONGEST_LABEL + 10)}} | options


def named_axis(names: Sequence[str], **options: Any) -> dict[str, Any]:
    """Return an axis with a name at each of 0, 1, 2...

    Positions keep apart two names that shorten alike.
    """
    labels = [shorten(name, _LONGEST_LABEL) for name in names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": labels, "ticks": ""}
    return ticks | {"showgrid": False} | options


def line(name: str, x: Sequence[Any], y: Sequence[Any], colour: str, **options: Any) -> Trace:
    """Return a trace drawn as a line."""
    return {"name": name, "x": x, "y": y, "mode": "lines", "line": {"color": colour}} | options


def points(name: str, x: Sequence[Any], y: Sequence[Any], colour: Any, **marker: Any) -> Trace:
    """Return a trace drawn as points."""
    return {"name": name, "x": x, "y": y, "mode": "markers", "marker": {"color": colour} | marker}


def guide(along: str, value: float) -> dict[str, Any]:
    """Return a dotted line across the plot, at this value of the axis `x` or `y`."""
    across = "y" if along == "x" else "x"
    return {
        "type": "line",
        **{f"{along}0": value, f"{along}1": value},
        **{f"{across}ref": "paper", f"{across}0": 0, f"{across}1": 1},
        "line": {"color": "#4b5563", "dash": "dot", "width": 1},
    }


def bar(values: Sequence[Any], labels: Sequence[str], colour: Any = BLUE) -> Trace:
    """Return a trace of labelled horizontal bars, for `by_row`."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "y": list(range(len(values))),
        "text": labels,
        "textposition": "auto",
        "textangle": 0,
        "hoverinfo": "skip",
        "marker": {"color": colour},
    }


def by_row(
    names: Sequence[str], traces: Sequence[Trace], x: Mapping[str, Any], **layout: Any
) -> Figure:
    """Return a figure with a row for each name, the first at the top."""
    rows = named_axis(names, range=[len(names) - 0.5, -0.5])
    height = max(_HEIGHT, 80 + _ROW_PIXELS * len(names))
    return figure(traces, x, rows, height=height, showlegend=False, **layout)


def share_views(rows: Sequence[Mapping[str, Any]], title: str) -> dict[str, Figure]:
    """Return a chart's one view, with a bar for each row's `name` and `share`; none if no rows."""
    names, shares = [row["name"] for row in rows], [row["share"] for row in rows]
    plot = by_row(names, [bar(shares, [*map(percent, shares)])], axis(title, tickformat=".0%"))
    return {"": plot} if rows else {}


def heat_map(
    cells: Mapping[tuple[str, str], tuple[float | None, str]],
    x_title: str = "",
    y_title: str = "",
    **options: Any,
) -> Figure:
    """Return a heat map, given a shade and a text for each row and column, in their order."""
    rows = list(dict.fromkeys(row for row, _ in cells))
    columns = list(dict.fromkeys(column for _, column in cells))
    grid = [[cells.get((row, column), (None, "")) for column in columns] for row in rows]
    is_legible = len(columns) <= 14
    trace = {
        "type": "heatmap",
        "z": [[shade for shade, _ in row] for row in grid],
        "text": [[text for _, text in row] for row in grid],
        "texttemplate": "%{text}" if is_legible else "",
        "hovertemplate": Markup("%{y}, %{x}: %{text}<extra></extra>"),
        "textfont": {"color": "#1b2430"},
        "hoverongaps": False,
        "colorscale": SEQUENTIAL,
        "showscale": not is_legible,
        "xgap": 2,
        "ygap": 2,
    } | options
    return figure(
        [trace],
        named_axis(columns, **axis(x_title)),
        named_axis(rows, **axis(y_title), autorange="reversed"),
        height=max(_HEIGHT, 140 + _ROW_PIXELS * len(rows)),
    )


def _inert(value: Any) -> Any:
    """Escape text, in which plotly.js would read tags and links, and turn NaN into null."""
    match value:
        case Markup():
            return str(value)
        case str():
            return html.escape(value, quote=False)
        case float():
            return float(f"{value:.7g}") if math.isfinite(value) else None
        case dict():
            return {key: _inert(item) for key, item in value.items()}
        case list() | tuple():
            return [_inert(item) for item in value]
    return value
