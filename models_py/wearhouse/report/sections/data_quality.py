"""Whether to trust the inputs: checks, gaps, drift and the files themselves."""

from wearhouse.helpers.wording import number, percent
from wearhouse.report import figures
from wearhouse.report.blocks import Block, Chart, Section, Table
from wearhouse.report.figures import BLUE, RED, axis
from wearhouse.report.source import Source, column, grouped
from wearhouse.results.parts import FLEET

_MOST_SIGNALS = 12
_MOST_ROWS = 20
# A rejected file comes first: the results lack all that it holds.
FAILURES = """
    select finding as "Finding" from (
        select 1 as place, 'Rejected: ' || reason as finding
        from loads where status = 'rejected' and is_present
        union all
        select 2, summary from data_checks where status <> 'passed'
    ) order by place, finding
"""


def read(source: Source) -> Section:
    """Return the section on data quality."""
    blocks: list[Block] = [_failed_checks(source)]
    if FLEET.is_in(source.results):
        blocks += [_signals(source), _drift(source)]
    return Section("Data quality", "What the results were made from.", [*blocks, _files(source)])


def _failed_checks(source: Source) -> Table:
    rows = source.first(_MOST_ROWS, "failed checks (tables data_checks and loads)", FAILURES)
    return Table("Failed checks", "The results were published in spite of these.", rows, {})


def _signals(source: Source) -> Table:
    rows = source.first(
        _MOST_SIGNALS,
        "signals' quality, the most complete (table signal_quality)",
        """
        select signal as "Signal", kind as "Kind", missing_share as "Missing",
            assets_without as "Assets without", counter_falls as "Resets",
            minimum as "Minimum", mean as "Mean", maximum as "Maximum"
        from signal_quality order by missing_share desc, signal
        """,
    )
    numbers = dict.fromkeys(("Assets without", "Resets", "Minimum", "Mean", "Maximum"), number)
    return Table("Signal quality", "The most gaps first.", rows, numbers | {"Missing": percent})


def _drift(source: Source) -> Chart:
    largest = source.first(
        _MOST_SIGNALS,
        "signals' drift, the smallest (table signal_shift)",
        """
        select signal from signal_shift where isfinite(shift)
        group by signal order by max(abs(shift)) desc, signal
        """,
    )
    rows = source.rows(
        """
        from signal_shift where isfinite(shift) and list_contains(?, signal)
        order by split, abs(shift) desc, signal
        """,
        column(largest, "signal"),
    )
    views = {}
    for split, signals in grouped(rows, "split").items():
        shifts = column(signals, "shift")
        colours = [RED if abs(shift) > 1 else BLUE for shift in shifts]
        reach = 1.3 * max(1.0, *map(abs, shifts))
        views[split] = figures.by_row(
            column(signals, "signal"),
            [figures.bar(shifts, [f"{shift:+z.2f}" for shift in shifts], colours)],
            axis("Shift, in interquartile ranges", range=[-reach, reach]),
            shapes=[figures.guide("x", -1), figures.guide("x", 1)],
        )
    note = (
        "How far the median of assets in service lies from that of the training data. Past a "
        "dotted line, the model is scoring values unlike those that it learned from."
    )
    return Chart("Drift", note, views)


def _files(source: Source) -> Table:
    rows = source.first(
        _MOST_SIGNALS,
        "input files, the oldest (table loads)",
        """
        select file as "File", status as "Status", row_count as "Rows"
        from loads order by load_id desc
        """,
    )
    return Table("Files", "The latest first.", rows, {"Rows": number}, is_wide=False)
