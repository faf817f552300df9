"""The evidence for the fleet's champion: how well it does, and what it rests on."""

from wearhouse.helpers.wording import counted, number
from wearhouse.report import figures
from wearhouse.report.blocks import Block, Chart, Section, Table
from wearhouse.report.figures import BLUE, GREY, PALE_BLUE, PALETTE, Figure, axis
from wearhouse.report.sections.rules import fleet_rule
from wearhouse.report.source import Source, column, grouped
from wearhouse.results.policies import policy_rows
from wearhouse.results.reading import Row

_CAPACITY_POINTS = 200
_MOST_INPUTS = 12
# The comparison's models are named <strategy>/<model>, and have their own section.
_NOT_OF_THE_STUDY = "is_deployed or not contains(model, '/')"


def read(source: Source) -> Section:
    """Return the section of evidence."""
    costs = costs_by_split(source, _NOT_OF_THE_STUDY)
    blocks: list[Block] = [
        _policies(
            source,
            "backtest",
            "Cost over time",
            "Each past life is replaced at the first review that calls for it.",
        ),
        _policies(
            source,
            "forward_test",
            "Tested forward",
            "The last quarter of the time, under a model that knew only what came before.",
        ),
        _policies(source, "replay_costs", "Replay", "From the latest run of wearhouse replay."),
        Chart(
            "One-shot cost by model",
            "Cost by class at one readout of each labelled asset, with its 95% interval. The grey "
            f"policies call in nothing (always_0), or everything. {_one_shot_finding(source)}",
            {split: cost_figure(rows) for split, rows in costs.items()},
        ),
        _capacity(source),
        Chart(
            "Decisions against outcomes",
            "Assets in each cell, shaded by their share of the row. Where a miss costs more than a "
            "false alarm, a cheap model calls in early.",
            confusion_views(source, _NOT_OF_THE_STUDY),
        ),
        _calibration(source),
        _track_record(source),
        _importance(source, "risk_share", "What the risk rests on"),
        _importance(source, "life_share", "What remaining life rests on"),
        *fleet_rule(source),
    ]
    return Section("Evidence", _finding(source), blocks)


def costs_by_split(source: Source, condition: str = "true") -> dict[str, list[Row]]:
    """Return each split's rows of `model_costs` that meet an SQL condition, cheapest first."""
    rows = source.rows(
        f"""
        select *, cost_low / assets as low, cost_high / assets as high,
            split || if(bool_or(was_fitted_on) over (partition by split), ' (fitted on)', '')
                as label
        from model_costs where {condition} order by split, total_cost, model
        """
    )
    return grouped(rows, "label")


def confusion_views(source: Source, condition: str) -> dict[str, Figure]:
    """Return a confusion matrix for each row of `model_costs` that meets an SQL condition."""
    cells = source.rows(
        f"""
        with shown as (
            select model, split, is_deployed, total_cost from model_costs where {condition}
        )
        select model, split, actual.label as actual, decided.label as decided, assets,
            assets / nullif(sum(assets) over (partition by model, split, actual_class), 0) as share
        from confusion_matrix join shown using (model, split)
        join classes as actual on actual.class = actual_class
        join classes as decided on decided.class = predicted_class
        order by split, is_deployed desc, total_cost, model, actual_class, predicted_class
        """
    )
    return {
        label: figures.heat_map(
            {(c["actual"], c["decided"]): (c["share"] or 0, f"{c['assets']:,}") for c in matrix},
            "Decided: repair",
            "Actual: repair",
            zmin=0,
            zmax=1,
        )
        for label, matrix in grouped(cells, "model", "split").items()
    }


def model_colour(cost: Row) -> str:
    """Return a model's colour: blue if deployed, grey if a constant policy, else pale blue."""
    if cost["is_deployed"]:
        return BLUE
    return GREY if cost["model"].startswith("always_") else PALE_BLUE


def _finding(source: Source) -> str:
    policies = {row["policy"]: row for row in source.rows("from backtest where cost_rate > 0")}
    if not {"model", "run_to_failure"} <= policies.keys():
        return "Too few past lives were seen to price the list."
    own = policies["model"]
    share = own["cost_rate"] / policies["run_to_failure"]["cost_rate"]
    return (
        "Followed through past lives that the model never saw, the list catches "
        f"{own['failures_caught']:,} of {counted(own['failures'], 'failure')}, with "
        f"{counted(own['needless_calls'], 'needless call')}. That costs {share:.0%} of what "
        "running to failure does."
    )


def _one_shot_finding(source: Source) -> str:
    costs = source.rows(
        "from model_costs where is_deployed and not was_fitted_on order by split limit 1"
    )
    if not costs:
        return ""
    (cost,) = costs
    is_shown = cost["saving_low"] > 0
    return (
        f"On {counted(cost['assets'], cost['split'] + ' asset')} that it never saw, the deployed "
        f"model ({cost['model']}) cost {number(cost['total_cost'])}, and the better constant "
        f"policy {number(cost['total_cost'] + cost['saving'])}. The 95% interval of the saving is "
        f"{number(cost['saving_low'])} to {number(cost['saving_high'])}"
        + ("." if is_shown else ", so these assets do not show that the model is better.")
    )


def cost_figure(costs: list[Row]) -> Figure:
    """Return a figure of each model's cost per asset, with its 95% interval."""
    places, colours = [*range(len(costs))], [*map(model_colour, costs)]
    trace = figures.points("", column(costs, "cost_per_asset"), places, colours, size=11)
    trace |= {
        "error_x": {
            "array": [cost["high"] - cost["cost_per_asset"] for cost in costs],
            "arrayminus": [cost["cost_per_asset"] - cost["low"] for cost in costs],
            "color": GREY,
            "thickness": 1,
        },
        "hoverinfo": "text",
        "hovertext": [
            f"{number(c['cost_per_asset'])} ({number(c['low'])} to {number(c['high'])})"
            for c in costs
        ],
    }
    constant = [cost["cost_per_asset"] for cost in costs if model_colour(cost) == GREY]
    return figures.by_row(
        column(costs, "model"),
        [trace],
        axis("Cost per asset", rangemode="tozero"),
        shapes=[figures.guide("x", min(constant))] if constant else [],
    )


def _capacity(source: Source) -> Chart:
    steps = source.rows(
        f"""
        with steps as (
            select *, max(capacity) over (partition by assets) as most from capacity_costs
        )
        select if(assets = 'in_service', 'in service (expected)', assets || ' (real)') as label,
            capacity, total_cost
        from steps where capacity % (most // {_CAPACITY_POINTS} + 1) = 0 or capacity = most
        order by label, capacity
        """
    )
    views = {
        label: figures.figure(
            [figures.line("", column(rows, "capacity"), column(rows, "total_cost"), BLUE)],
            axis("Assets called in"),
            axis("Total cost", rangemode="tozero"),
        )
        for label, rows in grouped(steps, "label").items()
        if len(rows) > 1
    }
    return Chart(
        "Cost against capacity",
        "The cost when the workshop takes only the first assets of the list. Where the curve "
        "flattens, one more place saves little.",
        views,
    )


def _calibration(source: Source) -> Chart:
    bands = source.rows(
        "from calibration join classes on horizon = up_to order by horizon desc, risk_from"
    )
    diagonal = figures.line("", [0, 1], [0, 1], GREY, showlegend=False, hoverinfo="skip")
    diagonal["line"] |= {"dash": "dot", "width": 1}
    curves = [
        figures.line(
            label,
            column(rows, "predicted_risk"),
            column(rows, "observed_share"),
            PALETTE[place % len(PALETTE)],
            mode="lines+markers",
            hovertext=[counted(count, "readout") for count in column(rows, "readouts")],
        )
        for place, (label, rows) in enumerate(grouped(bands, "label").items())
    ]
    shares = {"tickformat": ".0%", "hoverformat": ".1%", "range": [-0.02, 1.02]}
    plot = figures.figure(
        [diagonal, *curves], axis("Predicted risk", **shares), axis("Repaired", **shares)
    )
    return Chart(
        "Calibration",
        "Cross-validated risks against what happened. On the dotted line, a risk of 30% comes "
        "true three times in ten.",
        {"": plot} if curves else {},
    )


def _policies(source: Source, table: str, title: str, note: str) -> Table:
    unit = source.value("select time_unit from work_list limit 1")
    units = f" Ages and warnings are in {unit}." if unit else ""
    note += f" Costs have their 95% interval.{units}"
    return Table(title, note, policy_rows(source.results, table), {})


def _track_record(source: Source) -> Table:
    rows = source.rows(
        """
        select outcome as "Outcome", sum(predictions) as "Predictions",
            sum(total_cost) as "Cost", sum(cost_of_calling_in_none) as "Cost of calling in none"
        from realised_costs group by outcome order by outcome = 'not known yet', outcome
        """
    )
    is_known = any(row["Outcome"] != "not known yet" for row in rows)
    return Table(
        "Track record",
        "How this workspace's past predictions turned out. One that was acted on has no cost: a "
        "prevented failure is no false alarm.",
        rows if is_known else [],
        dict.fromkeys(("Predictions", "Cost", "Cost of calling in none"), number),
    )


def _importance(source: Source, share: str, title: str) -> Chart:
    rows = source.first(
        _MOST_INPUTS,
        f"inputs, the least important, in “{title}” (table feature_importance)",
        f"""
        select signal as name, sum({share}) as share from feature_importance
        group by signal having share > 0 order by share desc, signal
        """,
    )
    views = figures.share_views(rows, "Share of the trees' gain")
    return Chart(title, "Each input, with all that is computed from it.", views)
