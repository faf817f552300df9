"""The snapshot study: scores by scaler and oversampler, threshold curves, and each stage."""

from wearhouse.helpers.wording import score
from wearhouse.report import figures
from wearhouse.report.blocks import Block, Chart, Section, Table
from wearhouse.report.figures import PALETTE, Figure, axis
from wearhouse.report.sections.comparison import STALE
from wearhouse.report.source import Source, column, grouped
from wearhouse.results.reading import Row

_MOST_TARGETS = 12
_CURVE_POINTS = 50
_STAGES = ["best_formula", "formula_vote", "best_forest", "forest_vote"]
_METRICS = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}


def read(source: Source) -> Section:
    """Return the section on the symbolic study."""
    studied = source.first(
        _MOST_TARGETS,
        "targets of the symbolic study (tables symbolic_* and rule_scores)",
        "select distinct target from symbolic_variations order by target",
    )
    targets = column(studied, "target")
    lead = (
        "Formulas evolved on each scaling and oversampling of the data, then voted on and fed to "
        "forests. The protocol as_published scores rows that it trained on, which flatters."
    )
    is_stale = source.value(
        "select bool_or(is_stale) from rule_scores where list_contains(?, method)", _STAGES
    )
    blocks: list[Block] = [
        _variations(source, targets),
        _thresholds(source, targets),
        _stages(source, targets),
        _not_run(source, targets),
    ]
    return Section("Symbolic study", lead + STALE * bool(is_stale), blocks)


def _variations(source: Source, targets: list[str]) -> Chart:
    rows = source.rows(
        """
        from symbolic_variations where list_contains(?, target) and f1 is not null
        order by protocol desc, target, scaler, oversampler
        """,
        targets,
    )
    views = {
        label: figures.heat_map(
            {(v["scaler"], v["oversampler"]): (v["f1"], score(v["f1"])) for v in variations},
            "Oversampler",
            "Scaler",
            zmin=0.5,
            zmax=1,
        )
        for label, variations in grouped(rows, "target", "protocol").items()
    }
    return Chart("Scaler by oversampler", "Mean F1 of the formulas, on balanced classes.", views)


def _thresholds(source: Source, targets: list[str]) -> Chart:
    rows = source.rows(
        f"""
        with curves as (
            select *, row_number() over (curve order by threshold) as step,
                count(*) over curve as steps
            from symbolic_thresholds
            where list_contains(?, target) and purpose = 'scored' and ends_with(method, '_vote')
            window curve as (partition by protocol, target, method)
        )
        from curves where is_chosen or (step - 1) % (steps // {_CURVE_POINTS} + 1) = 0
        order by protocol desc, target, method desc, threshold
        """,
        targets,
    )
    curves = grouped(rows, "target", "method", "protocol")
    return Chart(
        "Threshold curves",
        "A row is flagged when more than this share of the voters agree. The dotted line is the "
        "threshold that was chosen.",
        {label: _curve(steps) for label, steps in curves.items()},
    )


def _curve(steps: list[Row]) -> Figure:
    lines = [
        figures.line(name, column(steps, "threshold"), column(steps, key), colour)
        for (key, name), colour in zip(_METRICS.items(), PALETTE, strict=False)
    ]
    return figures.figure(
        [line | {"mode": "lines+markers", "marker": {"size": 4}} for line in lines],
        axis("Share of votes", tickformat=".0%"),
        axis("Score", range=[-0.02, 1.02]),
        shapes=[figures.guide("x", step["threshold"]) for step in steps if step["is_chosen"]],
    )


def _stages(source: Source, targets: list[str]) -> Table:
    headings = {stage: stage.replace("_", " ").capitalize() for stage in _STAGES}
    scores = ", ".join(f"max(f1) filter (method = '{s}') as \"{h}\"" for s, h in headings.items())
    rows = source.rows(
        f"""
        select target as "Target", protocol as "Protocol", {scores} from rule_scores
        where list_contains(?, target) and list_contains(?, method)
        group by target, protocol order by protocol desc, target
        """,
        targets,
        _STAGES,
    )
    formats = dict.fromkeys(headings.values(), score)
    return Table("F1 of each stage", "On real rows, unweighted.", rows, formats)


def _not_run(source: Source, targets: list[str]) -> Table:
    rows = source.rows(
        """
        select target as "Target", protocol as "Protocol",
            count(reason) || ' of ' || count(*) as "Variations", min(reason) as "First reason"
        from symbolic_variations where list_contains(?, target)
        group by target, protocol having count(reason) > 0 order by protocol desc, target
        """,
        targets,
    )
    return Table("Not run", "", rows, {})
