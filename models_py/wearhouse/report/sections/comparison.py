"""The fleet study: every model's cost, and the paper's figures."""

from wearhouse.helpers.wording import number, score
from wearhouse.report import figures
from wearhouse.report.blocks import Block, Chart, Section, Table
from wearhouse.report.figures import axis
from wearhouse.report.sections.evidence import (
    confusion_views,
    cost_figure,
    costs_by_split,
    model_colour,
)
from wearhouse.report.source import Source, column, grouped

STALE = " Files, settings or code have changed since it ran: run wearhouse compare again."
_MOST_FEATURES = 12
_MOST_ROWS = 15
_MOST_MATRICES = 10


def read(source: Source) -> Section:
    """Return the section on the comparison of models."""
    lead = (
        "The cost-optimised comparison: each classifier under each strategy for rare failures, "
        "priced on the same assets."
    )
    is_stale = source.value("select bool_or(is_stale) from comparison_models")
    blocks: list[Block] = [
        _costs(source),
        _strategies(source),
        _trade_off(source),
        _confusion(source),
        _class_counts(source),
        _features(source),
        _dropped_signals(source),
        _not_run(source),
    ]
    return Section("Model comparison", lead + STALE * is_stale, blocks)


def _costs(source: Source) -> Chart:
    views = {}
    for split, costs in costs_by_split(source).items():
        studied = [cost["model"] for cost in costs if "/" in cost["model"]]
        choices = {"the cheapest": studied[:_MOST_ROWS]}
        for model in sorted(studied):
            choices.setdefault(model.rpartition("/")[0], []).append(model)
        for choice, models in choices.items():
            shown = [cost for cost in costs if cost["model"] in models or "/" not in cost["model"]]
            views[f"{split}, {choice}"] = cost_figure(shown)
    note = (
        "Cost per labelled asset with its 95% interval. Dark blue is deployed, and the dotted line "
        "is the better constant policy."
    )
    return Chart("Cost of the compared models", note, views, is_wide=True)


def _strategies(source: Source) -> Chart:
    rows = source.rows(
        """
        select protocol, algorithm, strategy, cv_cost_per_asset as cost
        from comparison_models where cost is not null
        order by protocol desc, algorithm, strategy
        """
    )
    views = {
        protocol: figures.heat_map(
            {(m["algorithm"], m["strategy"]): (m["cost"], number(m["cost"])) for m in models}
        )
        for protocol, models in grouped(rows, "protocol").items()
    }
    note = "Cross-validated cost per asset at each grid's best point; paler is cheaper."
    return Chart("Classifier by strategy", note, views)


def _trade_off(source: Source) -> Chart:
    views = {}
    for split, costs in costs_by_split(source).items():
        models = figures.points(
            "",
            column(costs, "macro_f1"),
            column(costs, "cost_per_asset"),
            [*map(model_colour, costs)],
            size=9,
        )
        views[split] = figures.figure(
            [models | {"hovertext": column(costs, "model")}],
            axis("Macro F1"),
            axis("Cost per asset", rangemode="tozero"),
        )
    note = "A point for each model. The best at telling classes apart need not be the cheapest."
    return Chart("Cost against macro F1", note, views)


def _confusion(source: Source) -> Chart:
    studied = "contains(model, '/')"
    source.leave_out(
        _MOST_MATRICES,
        source.value(f"select count(distinct model) from model_costs where {studied}"),
        "compared models' confusion matrices, the dearest (table confusion_matrix)",
    )
    cheapest = f"""
        {studied}
        qualify row_number() over (partition by split order by total_cost, model)
            <= {_MOST_MATRICES}
    """
    return Chart(
        "The cheapest models' decisions",
        "Assets in each cell, shaded by their share of the row.",
        confusion_views(source, cheapest),
    )


def _class_counts(source: Source) -> Chart:
    rows = source.rows(
        """
        select split, label, sum(assets) as assets
        from confusion_matrix join classes on class = actual_class
        where model = 'always_0' group by split, class, label order by split, class
        """
    )
    views = {}
    for split, classes in grouped(rows, "split").items():
        counts = column(classes, "assets")
        bars = figures.bar(counts, [*map(number, counts)])
        views[split] = figures.by_row(column(classes, "label"), [bars], axis("Assets"))
    return Chart("Class counts", "Labelled assets by when their repair came.", views)


def _features(source: Source) -> Chart:
    rows = source.first(
        _MOST_FEATURES,
        "features of the comparison, the least important (table comparison_importances)",
        """
        select concat_ws(': ', signal, calculator) as name, importance as share
        from comparison_importances where fold = 0 order by rank
        """,
    )
    views = figures.share_views(rows, "Mean decrease in impurity")
    return Chart("Top features", "Ranked by a random forest.", views)


def _dropped_signals(source: Source) -> Table:
    rows = source.first(
        _MOST_ROWS,
        "dropped signals (table comparison_signals)",
        """
        select signal as "Dropped", correlated_with as "Kept", correlation as "Correlation"
        from comparison_signals where fold = 0 and not is_kept
        order by abs(correlation) desc, signal
        """,
    )
    note = "Each is too closely correlated with a signal that was kept."
    return Table("Dropped signals", note, rows, {"Correlation": score}, is_wide=False)


def _not_run(source: Source) -> Table:
    rows = source.first(
        _MOST_ROWS,
        "models that could not run (table comparison_models)",
        """
        select distinct strategy || '/' || algorithm as "Model", reason as "Reason"
        from comparison_models where reason is not null order by all
        """,
    )
    return Table("Not run", "", rows, {})
