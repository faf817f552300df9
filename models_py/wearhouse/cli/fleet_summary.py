"""The blocks of a run's summary that are about the fleet."""

from datetime import datetime

from duckdb import DuckDBPyConnection

from wearhouse.cli.tables import print_query, print_table, printable
from wearhouse.helpers.sql_text import identifier
from wearhouse.helpers.wording import counted, format_time
from wearhouse.results.policies import policy_rows
from wearhouse.results.verdicts import price_caveat, work_list_totals

_MOST_ASSETS, _MOST_WARNINGS = 10, 5
# A number to six digits, or a timestamp to the minute.
_DUE_BY = "coalesce(printf('%.6g', try_cast(due_by::text as double)), left(due_by::text, 16), '')"


def print_work_list(results: DuckDBPyConnection) -> None:
    """Print the work list's totals and its first assets."""
    totals = work_list_totals(results)
    if not totals["in_service"]:
        print("\nThe work list is empty: every asset's last life has ended.")
        return
    ((horizon,),) = results.sql("select label from classes where class = 1").fetchall()
    due, room = totals["due"], totals["called_in"]
    capacity = f" The workshop has room for the first {room:,}." if room < due else ""
    print_query(
        results,
        f"Work list: call in {due:,} of {totals['in_service']:,} assets in service.{capacity}\n"
        f"Expected saving against waiting: {totals['saving']:,.0f}{price_caveat(totals)}."
        + (f"\nCaution: {totals['caution']}" if totals["caution"] else ""),
        f"""
        select priority, asset_id as asset, call_in, {_DUE_BY} as due_by,
            format('{{:.1f}}%', 100 * failure_risk) as {identifier(f"risk {horizon}")},
            format('{{:,.0f}}', expected_saving) as saving,
            if(remaining_life >= max_remaining_life, 'more than ', '')
                || if(remaining_life < 100, printf('%.3g', remaining_life),
                    format('{{:,.0f}}', remaining_life)) as life_left,
            coalesce(signal, '') as first_reason
        from work_list left join (from asset_reasons where rank = 1) using (asset_id)
        order by priority limit {_MOST_ASSETS}
        """,
    )


def print_changes(results: DuckDBPyConnection) -> None:
    """Print in one line how the work list stands, and how it has changed."""
    totals = work_list_totals(results)
    counts = results.sql("select change, count(*) from work_list_changes group by change")
    changes = dict(counts.fetchall())
    if totals["in_service"]:
        print(
            f"Call in {totals['called_in']:,} of {totals['in_service']:,} assets in service: "
            f"{changes.get('newly flagged', 0):,} newly flagged, "
            f"{changes.get('cleared', 0):,} cleared, {totals['silent']:,} silent."
        )


def print_data_warnings(results: DuckDBPyConnection) -> None:
    """Print the first assets of the work list whose data is in doubt."""
    doubted = results.sql(
        "select priority, asset_id, data_warning from work_list "
        "where data_warning is not null order by priority"
    ).fetchall()
    if doubted:
        print(f"\nCheck the data of {counted(len(doubted), 'asset')} (work_list.data_warning):")
    for priority, asset, warning in doubted[:_MOST_WARNINGS]:
        print(printable(f"  {asset}, priority {priority:,}: {warning}"))


def print_costs(results: DuckDBPyConnection) -> None:
    """Print what each policy costs over time, and each model on the labelled assets."""
    _print_policies(results, "backtest", "Following the list through past lives, out of fold")
    _print_policies(results, "forward_test", "Tested forward, on the last quarter of the time")
    print_query(
        results,
        "One-shot cost by class, on labelled assets",
        """
        select split || if(was_fitted_on, ' (fitted on)', '') as split, model,
            format('{:,}', assets) as assets,
            format('{:,.0f}', total_cost) as total_cost,
            format('{:,.0f} to {:,.0f}', cost_low, cost_high) as "95% interval"
        from model_costs as costs
        where is_deployed or starts_with(model, 'always_')
        order by costs.split, costs.total_cost
        """,
    )


def print_models_by_cost(results: DuckDBPyConnection) -> None:
    """Print the cost and scores of every model, the cheapest first."""
    print_query(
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


def print_models_not_run(results: DuckDBPyConnection) -> None:
    """Print the comparison's models that could not run, with the reasons."""
    print_query(
        results,
        "Not run",
        """
        select protocol, strategy, string_agg(algorithm, ', ' order by algorithm) as models, reason
        from comparison_models where reason is not null group by all order by all
        """,
    )


def print_replay(results: DuckDBPyConnection) -> None:
    """Print what each policy cost in the latest replay."""
    ((reviews, first, last, models),) = results.sql(
        "select count(distinct reviewed_at), min(reviewed_at), max(reviewed_at), "
        "count(distinct trained_at) from replay_decisions"
    ).fetchall()
    if not reviews:
        print("\nNo asset was in service at any review.")
        return
    title = f"{counted(reviews, 'review')} from {format_time(first)} to {format_time(last)}"
    _print_policies(results, "replay_costs", f"{title}, under {counted(models, 'model')}")
    if not isinstance(first, datetime):
        print(f"\nTimes are ages here: the first model saw no asset older than {first:g}.")


def _print_policies(results: DuckDBPyConnection, table: str, title: str) -> None:
    if rows := policy_rows(results, table):
        print(f"\n{title}\n")
        print_table([name.lower() for name in rows[0]], [tuple(row.values()) for row in rows])
