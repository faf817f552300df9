"""What a finished build tells its user."""

from datetime import datetime

from duckdb import DuckDBPyConnection

from wearhouse.cli.policies import print_policies
from wearhouse.cli.rule_summary import print_rules
from wearhouse.cli.tables import print_table, printable
from wearhouse.cli.terminal import command_line
from wearhouse.helpers.sql_text import identifier
from wearhouse.helpers.wording import counted, format_time
from wearhouse.onboarding.sample import holds_sample
from wearhouse.results.reading import open_results
from wearhouse.workspace import Workspace

_TOP = 10
# A number to six digits, or a timestamp to the minute.
_DUE_BY = "coalesce(printf('%.6g', try_cast(due_by::text as double)), left(due_by::text, 16), '')"
# Not the start of this run: one that failed in between may have loaded files, and reported nothing.
_PREVIOUS_RUN_ENDED = """(
    select coalesce(max(coalesce(finished_at, started_at)), '-infinity')
    from (from runs where status = 'published' order by started_at desc offset 1)
)"""


def print_build_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        _print_work_list(results)
        print_policies(results, "backtest", "Following the list through past lives, out of fold")
        print_policies(results, "forward_test", "Tested forward, on the last quarter of the time")
        _print_costs(results)
        print_rules(results)
        _print_trials(results)
        _print_earlier_versions(results)
        _print_warnings(results)
        _print_next(workspace, results, "work_list", "rules")


def print_refresh_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        ((files, rows, conflicts, flagged, cleared, due, silent, listed),) = results.sql(
            f"""
            from (
                select count(*), coalesce(sum(row_count), 0), coalesce(sum(conflicts), 0)
                from loads where status = 'loaded' and loaded_at > {_PREVIOUS_RUN_ENDED}
            ), (
                select count(*) filter (change = 'newly flagged'),
                    count(*) filter (change = 'cleared')
                from work_list_changes
            ), (select count_if(is_within_capacity), count_if(is_silent), count(*) from work_list)
            """
        ).fetchall()
        overruled = f" {conflicts:,} readouts overrule earlier ones." * bool(conflicts)
        print(f"Loaded {files:,} new file{'s' * (files != 1)}, with {rows:,} rows.{overruled}")
        if listed:
            print(
                f"Call in {due:,} of {listed:,} assets in service: {flagged:,} newly flagged, "
                f"{cleared:,} cleared, {silent:,} silent."
            )
        _print_trials(results)
        _print_warnings(results)
        _print_next(workspace, results, "work_list_changes", "work_list", "snapshot_scores")


def print_replay_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        ((reviews, first, last, models),) = results.sql(
            "select count(distinct reviewed_at), min(reviewed_at), max(reviewed_at), "
            "count(distinct trained_at) from replay_decisions"
        ).fetchall()
        if reviews:
            title = f"{counted(reviews, 'review')} from {format_time(first)} to {format_time(last)}"
            print_policies(results, "replay_costs", f"{title}, under {counted(models, 'model')}")
            if not isinstance(first, datetime):
                print(f"\nTimes are ages here: the first model saw no asset older than {first:g}.")
        else:
            print("\nNo asset was in service at any review.")
    print(f"\nPublished replay_costs and replay_decisions in {workspace.results}.")
    print(f"Next: {command_line('sql', workspace.root, 'select * from replay_decisions')}")


def _print_earlier_versions(results: DuckDBPyConnection) -> None:
    """For someone who has put other data under an old name, and expects the old to be gone."""
    rewritten = results.sql(
        f"""
        select file, max(earlier.load_id) from loads as earlier join loads as latest using (file)
        where earlier.status = 'replaced' and latest.loaded_at > {_PREVIOUS_RUN_ENDED}
            and latest.status = 'loaded' and latest.split is not null
            and latest.repeated_rows < earlier.row_count
        group by file order by file limit {_TOP}
        """
    )
    for file, load_id in rewritten.fetchall():
        print(
            f"\n{printable(file)} was rewritten. Its earlier rows stay where it does not correct "
            f"them; `wearhouse withdraw` takes them out, from load {load_id} back."
        )


def _print_warnings(results: DuckDBPyConnection) -> None:
    rewrites = results.sql(
        "select load_id, file, removed_rows, removed_from from loads "
        f"where status = 'loaded' and removed_rows > 0 and loaded_at > {_PREVIOUS_RUN_ENDED}"
    )
    for load_id, file, removed, assets in rewrites.fetchall():
        print(
            f"\n{printable(file)} no longer has {counted(removed, 'row')} of {printable(assets)}. "
            f"If that is no correction, send what it lacks again, or withdraw load {load_id}."
        )
    doubted = results.sql(
        "select priority, asset_id, data_warning from work_list "
        "where data_warning is not null order by priority"
    ).fetchall()
    if doubted:
        print(f"\nCheck the data of {counted(len(doubted), 'asset')} (work_list.data_warning):")
    for priority, asset, warning in doubted[: _TOP // 2]:
        print(printable(f"  {asset}, priority {priority:,}: {warning}"))
    warnings = results.sql("select summary from data_checks where status = 'warning'")
    for (summary,) in warnings.fetchall():
        print(f"\nWarning: {printable(summary)}")


def _print_trials(results: DuckDBPyConnection) -> None:
    trained = results.sql(
        "select version, reason, status, trial_cost, rival_trial_cost from model_versions "
        f"where trained_at > {_PREVIOUS_RUN_ENDED} and reason <> 'first model'"
    )
    for version, reason, status, cost, rival_cost in trained.fetchall():
        print(f"\nTrained version {version} ({reason}): {status}.")
        if None not in (cost, rival_cost):
            print(
                f"On the reserved assets it costs {cost:.4g} for each asset and unit of time, and "
                f"the one before {rival_cost:.4g}."
            )
        if status == "refused":
            print(f"`wearhouse rollback --to {version}` deploys it all the same.")


def print_study_summary(workspace: Workspace) -> None:
    with open_results(workspace) as results:
        _print_comparison(results)
        _print_ensembles(results)
        _print_next(workspace, results, "model_costs", "rule_scores")


def _print_next(workspace: Workspace, results: DuckDBPyConnection, *tables: str) -> None:
    table = next(
        (name for name in tables if results.sql(f"from {name} limit 1").fetchall()), "runs"
    )
    print(f"\nPublished {workspace.results}.")
    print(f"Next: {command_line('sql', workspace.root, f'select * from {table}')}")
    if not holds_sample(workspace):
        print(f"  or: {command_line('report', workspace.root)}")


def _print_ensembles(results: DuckDBPyConnection) -> None:
    show(
        results,
        "F1 of each stage of the symbolic study (as_published scores rows that it trained on)",
        """
        pivot (select target, protocol, method, format('{:.3f}', f1) as f1 from rule_scores
            where method not in ('rule', 'lightgbm'))
        on method in ('best_formula', 'formula_vote', 'best_forest', 'forest_vote')
        using any_value(f1) order by target, protocol
        """,
    )
    show(
        results,
        "Variations that could not run (symbolic_variations has the reasons)",
        """
        select target, protocol, count(reason) || ' of ' || count(*) as variations
        from symbolic_variations group by all having count(reason) > 0 order by all
        """,
    )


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
    ((in_service, due, fitting, saving, prices, caution),) = results.sql(
        """
        select count(*), count_if(is_due and status = 'open' and not is_silent),
            count_if(is_within_capacity),
            sum(if(is_within_capacity, expected_saving, 0)), any_value(prices), any_value(caution)
        from work_list
        """
    ).fetchall()
    if not in_service:
        if results.sql("from assets limit 1").fetchall():
            print("\nThe work list is empty: every asset's last life has ended.")
        return
    ((horizon,),) = results.sql("select label from classes where class = 1").fetchall()
    capacity = f" The workshop has room for the first {fitting:,}." if fitting < due else ""
    caveat = ", at placeholder prices" if prices == "placeholder" else ""
    show(
        results,
        f"Work list: call in {due:,} of {in_service:,} assets in service.{capacity}\n"
        f"Expected saving against waiting: {saving:,.0f}{caveat}."
        + (f"\nCaution: {caution}" if caution else ""),
        f"""
        select priority, asset_id as asset, call_in, {_DUE_BY} as due_by,
            format('{{:.1f}}%', 100 * failure_risk) as {identifier(f"risk {horizon}")},
            format('{{:,.0f}}', expected_saving) as saving,
            if(remaining_life >= max_remaining_life, 'more than ', '')
                || if(remaining_life < 100, printf('%.3g', remaining_life),
                    format('{{:,.0f}}', remaining_life)) as life_left,
            coalesce(signal, '') as first_reason
        from work_list left join (from asset_reasons where rank = 1) using (asset_id)
        order by priority limit {_TOP}
        """,
    )


def _print_costs(results: DuckDBPyConnection) -> None:
    show(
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
