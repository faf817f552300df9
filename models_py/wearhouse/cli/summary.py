"""Run the pipeline from the command line, and print a summary of what it published."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import typer
from duckdb import DuckDBPyConnection

from wearhouse.cli import fleet_summary, rule_summary
from wearhouse.cli.tables import printable
from wearhouse.cli.terminal import command_line, following_dbt
from wearhouse.errors import FILES_REJECTED
from wearhouse.helpers.wording import counted
from wearhouse.onboarding.sample import holds_sample
from wearhouse.pipeline import running
from wearhouse.results.parts import BUILD, COMPARISON, FLEET, SNAPSHOTS, SYMBOLIC_STUDY, has_rows
from wearhouse.results.reading import open_results
from wearhouse.workspace import Workspace

_RUNS: dict[str, Callable[..., Any]] = {"refresh": running.refresh, "replay": running.replay}
_MOST_REWRITES = 10
# Not the start of this run: one that failed in between may have loaded files, and reported nothing.
_PREVIOUS_RUN_ENDED = """(
    select coalesce(max(coalesce(finished_at, started_at)), '-infinity')
    from (from runs where status = 'published' order by started_at desc offset 1)
)"""


def run_and_summarise(mode: str, folder: Path, verbose: bool, **options: Any) -> running.Outcome:
    """Run a build, refresh, compare or replay with its progress shown, and print its summary."""
    run = _RUNS.get(mode, running.build)
    with following_dbt(verbose, mode) as on_model:
        outcome = run(Workspace(folder.resolve()), verbose=verbose, on_model=on_model, **options)
    if outcome.had_work:
        print_summary(mode, Workspace(folder))
    else:
        print("Nothing new: another run has just published.")
    return outcome


def exit_if_rejected(outcome: running.Outcome) -> None:
    """Print a run's warnings, and exit with `FILES_REJECTED` if it turned files away."""
    print_warnings(outcome.warnings)
    if outcome.rejections:
        raise typer.Exit(FILES_REJECTED)


def print_warnings(lines: Iterable[str]) -> None:
    """Print lines to standard error."""
    for line in lines:
        print(printable(line), file=sys.stderr)


def print_summary(mode: str, workspace: Workspace) -> None:
    """Print the blocks of a mode's summary whose parts are published, and what to run next."""
    with open_results(workspace) as results:
        if mode == "replay":
            fleet_summary.print_replay(results)
            print(f"\nPublished replay_costs and replay_decisions in {workspace.results}.")
            print(f"Next: {command_line('sql', workspace.root, 'select * from replay_decisions')}")
            return
        for part, print_block in _BLOCKS[mode]:
            if part.is_in(results):
                print_block(results)
        table = next((name for name in _NEXT_TABLES[mode] if has_rows(results, name)), "runs")
    print(f"\nPublished {workspace.results}.")
    print(f"Next: {command_line('sql', workspace.root, f'select * from {table}')}")
    if not holds_sample(workspace):
        print(f"  or: {command_line('report', workspace.root)}")


def _print_loads(results: DuckDBPyConnection) -> None:
    ((files, rows, conflicts),) = results.sql(
        "select count(*), coalesce(sum(row_count), 0), sum(conflicts) from loads "
        f"where status = 'loaded' and loaded_at > {_PREVIOUS_RUN_ENDED}"
    ).fetchall()
    overruled = f" {conflicts:,} readouts overrule earlier ones." if conflicts else ""
    print(f"Loaded {counted(files, 'new file')}, with {rows:,} rows.{overruled}")


def _print_trials(results: DuckDBPyConnection) -> None:
    trained = results.sql(
        "select version, reason, status, trial_cost, rival_trial_cost from model_versions "
        f"where trained_at > {_PREVIOUS_RUN_ENDED} and reason <> 'first model'"
    )
    for version, reason, status, cost, champion_cost in trained.fetchall():
        print(f"\nTrained version {version} ({reason}): {status}.")
        if None not in (cost, champion_cost):
            print(
                f"On the reserved assets it costs {cost:.4g} for each asset and unit of time, and "
                f"the one before {champion_cost:.4g}."
            )
        if status == "refused":
            print(f"`wearhouse rollback --to {version}` deploys it all the same.")


def _print_rewrites(results: DuckDBPyConnection) -> None:
    """Warn that a rewritten file's earlier rows stay, which its author may not expect."""
    rewritten = results.sql(
        f"""
        select file, max(earlier.load_id) from loads as earlier join loads as latest using (file)
        where earlier.status = 'replaced' and latest.loaded_at > {_PREVIOUS_RUN_ENDED}
            and latest.status = 'loaded' and latest.split is not null
            and latest.repeated_rows < earlier.row_count
        group by file order by file limit {_MOST_REWRITES}
        """
    )
    for file, load_id in rewritten.fetchall():
        print(
            f"\n{printable(file)} was rewritten. Its earlier rows stay where it does not correct "
            f"them; `wearhouse withdraw` takes them out, from load {load_id} back."
        )


def _print_removed_rows(results: DuckDBPyConnection) -> None:
    rewrites = results.sql(
        "select load_id, file, removed_rows, removed_from from loads "
        f"where status = 'loaded' and removed_rows > 0 and loaded_at > {_PREVIOUS_RUN_ENDED}"
    )
    for load_id, file, removed, assets in rewrites.fetchall():
        print(
            f"\n{printable(file)} no longer has {counted(removed, 'row')} of {printable(assets)}. "
            f"If that is no correction, send what it lacks again, or withdraw load {load_id}."
        )


def _print_check_warnings(results: DuckDBPyConnection) -> None:
    warnings = results.sql("select summary from data_checks where status = 'warning'")
    for (summary,) in warnings.fetchall():
        print(f"\nWarning: {printable(summary)}")


_WARNINGS = [
    (BUILD, _print_removed_rows),
    (FLEET, fleet_summary.print_data_warnings),
    (BUILD, _print_check_warnings),
]
# The blocks of each mode's summary, in order, each with the part that it reads.
_BLOCKS = {
    "build": [
        (FLEET, fleet_summary.print_work_list),
        (FLEET, fleet_summary.print_costs),
        (SNAPSHOTS, rule_summary.print_rules),
        (BUILD, _print_trials),
        (BUILD, _print_rewrites),
        *_WARNINGS,
    ],
    "refresh": [
        (BUILD, _print_loads),
        (FLEET, fleet_summary.print_changes),
        (BUILD, _print_trials),
        *_WARNINGS,
    ],
    "compare": [
        (FLEET, fleet_summary.print_models_by_cost),
        (COMPARISON, fleet_summary.print_models_not_run),
        (SYMBOLIC_STUDY, rule_summary.print_study),
    ],
}
_NEXT_TABLES = {
    "build": ("work_list", "rules"),
    "refresh": ("work_list_changes", "work_list", "snapshot_scores"),
    "compare": ("model_costs", "rule_scores"),
}
