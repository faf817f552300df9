"""What a finished build tells its user."""

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import print_table, printable
from wearhouse.cli.terminal import command_line
from wearhouse.results import open_results
from wearhouse.workspace import Workspace

_TOP = 10


def print_build_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        _print_work_list(results)
        _print_costs(results)
        warnings = results.sql("select summary from data_checks where status = 'warning'")
        for (summary,) in warnings.fetchall():
            print(f"\nWarning: {printable(summary)}")
    print(f"\nPublished {workspace.results}.")
    print(f"Next: {command_line('sql', workspace.root, 'select * from work_list')}")


def print_study_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        _print_comparison(results)
    print(f"\nPublished {workspace.results}.")
    print(f"Next: {command_line('sql', workspace.root, 'select * from model_costs')}")


def _print_comparison(results: DuckDBPyConnection) -> None:
    show(
        results,
        "Models by cost",
        """
        select split, model, protocol, format('{:,.0f}', total_cost) as total_cost,
            format('{:.3f}', accuracy) as accuracy, format('{:.3f}', macro_f1) as macro_f1
        from model_costs as costs
        where split = (select min(split) from model_costs)
        order by costs.total_cost, model
        """,
    )
    show(
        results,
        "Not run",
        """
        select protocol, strategy, string_agg(algorithm, ', ' order by algorithm) as models, reason
        from comparison_models where reason is not null group by all order by all
        """,
    )


def show(results: DuckDBPyConnection, title: str, query: str) -> None:
    relation = results.sql(query)
    if rows := relation.fetchall():
        print(f"\n{title}\n")
        print_table([name.replace("_", " ") for name in relation.columns], rows)


def _print_work_list(results: DuckDBPyConnection) -> None:
    ((in_service, due, saving, prices),) = results.sql(
        "select count(*), count_if(predicted_class > 0), sum(expected_saving), any_value(prices) "
        "from work_list"
    ).fetchall()
    if not in_service:
        print("\nThe work list is empty: every asset's history ends in a repair.")
        return
    caveat = ", at placeholder prices" if prices == "placeholder" else ""
    show(
        results,
        f"Work list: call in {due:,} of {in_service:,} assets in service.\n"
        f"Expected saving against calling in none: {saving:,.0f}{caveat}.",
        f"""
        select priority, asset_id as asset, as_of, call_in,
            format('{{:.1f}}%', 100 * failure_risk) as failure_risk,
            format('{{:,.0f}}', expected_saving) as expected_saving
        from work_list order by priority limit {_TOP}
        """,
    )


def _print_costs(results: DuckDBPyConnection) -> None:
    show(
        results,
        "Cost on labelled assets",
        """
        select split, model, format('{:,}', assets) as assets,
            format('{:,.0f}', total_cost) as total_cost,
            format('{:,.0f} to {:,.0f}', cost_low, cost_high) as "95% interval"
        from model_costs as costs
        where is_deployed or starts_with(model, 'always_')
        order by split, costs.total_cost
        """,
    )
