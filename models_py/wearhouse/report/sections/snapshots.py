"""A look at the snapshots: class counts, correlations and box plots."""

from wearhouse.helpers.wording import counted, number, percent
from wearhouse.report import figures
from wearhouse.report.blocks import Chart, Section
from wearhouse.report.figures import BLUE, DIVERGING, RED, axis
from wearhouse.report.source import Source, column
from wearhouse.results.reading import Row

_MOST_TARGETS = 20
_MOST_COLUMNS = 24


def read(source: Source) -> Section:
    """Return the section that describes the snapshots."""
    rows = source.value("select count(*) from snapshots")
    lead = f"{counted(rows, 'row')}, one for each operation. Words count as their codes."
    return Section(
        "Snapshots", lead, [_class_counts(source), _boxes(source), _correlations(source)]
    )


def _class_counts(source: Source) -> Chart:
    targets = source.first(
        _MOST_TARGETS,
        "targets' class counts, the rarest (table class_counts)",
        """
        select target, positives, positives / greatest(positives + negatives, 1) as share
        from class_counts order by positives desc, target
        """,
    )
    labels = [f"{row['positives']:,} ({percent(row['share'])})" for row in targets]
    plot = figures.by_row(
        column(targets, "target"), [figures.bar(column(targets, "positives"), labels)], axis("Rows")
    )
    return Chart("Class counts", "Rows of each target, and their share of all.", {"": plot})


def _boxes(source: Source) -> Chart:
    rows = source.first(
        _MOST_COLUMNS,
        "columns' box plots (tables snapshot_statistics and snapshot_outliers)",
        """
        select statistics.*, outliers.* exclude (name)
        from snapshot_statistics as statistics join snapshot_outliers as outliers using (name)
        join snapshot_columns using (name)
        where standard_deviation > 0 order by position
        """,
    )

    def scaled(row: Row, name: str) -> float:
        return (row[name] - row["mean"]) / row["standard_deviation"]

    parts = {
        "lowerfence": "lower_whisker",
        "q1": "lower_quartile",
        "median": "median",
        "q3": "upper_quartile",
        "upperfence": "upper_whisker",
    }
    boxes = {part: [scaled(row, name) for row in rows] for part, name in parts.items()}
    shape = {"type": "box", "orientation": "h", "y": [*range(len(rows))], "hoverinfo": "skip"}
    extremes = [
        {
            "place": place,
            "value": scaled(row, end),
            "text": f"{counted(row[side], 'outlier')}, as far as {number(row[end])}",
        }
        for place, row in enumerate(rows)
        for side, end in (("outliers_below", "minimum"), ("outliers_above", "maximum"))
        if row[side]
    ]
    dots = figures.points("", column(extremes, "value"), column(extremes, "place"), RED)
    plot = figures.by_row(
        column(rows, "name"),
        [
            boxes | shape | {"line": {"color": BLUE, "width": 1.5}},
            dots | {"hovertext": column(extremes, "text"), "hoverinfo": "text"},
        ],
        axis("Standard deviations from the mean"),
    )
    note = "Quartiles and whiskers. A dot is the farthest outlier."
    return Chart("Box plots", note, {"": plot} if rows else {})


def _correlations(source: Source) -> Chart:
    shown = source.first(
        _MOST_COLUMNS,
        "columns' correlations, those least related to a target (table snapshot_correlations)",
        """
        select name from snapshot_correlations
        where other_name in (select name from snapshot_columns where role = 'target')
        group by name order by max(abs(correlation)) desc nulls last, name
        """,
    )
    pairs = source.rows(
        """
        with shown as (select name, variable from snapshot_columns where list_contains(?, name))
        select pairs.* from snapshot_correlations as pairs
        join shown as first on first.name = pairs.name
        join shown as second on second.name = pairs.other_name
        order by first.variable, second.variable
        """,
        column(shown, "name"),
    )
    cells = {
        (pair["name"], pair["other_name"]): (r, "" if r is None else f"{r:z.2f}")
        for pair in pairs
        for r in [pair["correlation"]]
    }
    plot = figures.heat_map(cells, colorscale=DIVERGING, zmin=-1, zmax=1)
    return Chart("Correlations", "Pearson's r.", {"": plot} if cells else {}, is_wide=True)
