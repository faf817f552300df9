"""The commands that run the pipeline and look after it."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wearhouse.cli.options import HERE, Folder, FullRefresh, Json, OnTarget, Verbose
from wearhouse.errors import FILES_REJECTED, WearhouseError
from wearhouse.workspace import Workspace

if TYPE_CHECKING:
    from wearhouse.pipeline.running import Outcome

commands = typer.Typer()


@commands.command()
def build(
    folder: Folder = HERE,
    verbose: Verbose = False,
    full_refresh: FullRefresh = False,
    target: OnTarget = "duckdb",
) -> None:
    """Load, check, train, score and publish results.duckdb."""
    from wearhouse.cli.summary import print_build_summary
    from wearhouse.pipeline import running

    outcome = _follow(
        running.build, "build", folder, verbose, full_refresh=full_refresh, target=target
    )
    print_build_summary(Workspace(folder))
    _exit_if_rejected(outcome)


@commands.command()
def refresh(
    folder: Folder = HERE,
    verbose: Verbose = False,
    full_refresh: FullRefresh = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep looking for new files.")] = False,
    every: Annotated[float, typer.Option(min=0.1, help="Seconds between looks.")] = 10,
    target: OnTarget = "duckdb",
) -> None:
    """Take in new files and rescore the assets that they touch, with the deployed model."""
    from wearhouse.cli.refreshing import keep_refreshing, refresh_once

    if watch:
        keep_refreshing(folder, verbose, lambda: time.sleep(every), target)
    _exit_if_rejected(refresh_once(folder, verbose, full_refresh=full_refresh, target=target))


@commands.command()
def status(folder: Folder = HERE, as_json: Json = False) -> None:
    """Show how fresh the results are, the last runs, the model and failed checks."""
    from wearhouse.cli.status import print_status

    raise typer.Exit(print_status(Workspace(folder), as_json=as_json))


@commands.command()
def withdraw(
    arguments: Annotated[list[str], typer.Argument(metavar="[DIR] LOAD")],
    undo: Annotated[bool, typer.Option("--undo", help="Put a withdrawn load back.")] = False,
    verbose: Verbose = False,
    target: OnTarget = "duckdb",
) -> None:
    """Take a load back out, by its file or its number in `loads`, and refresh."""
    from wearhouse.pipeline.rollback import withdraw as withdraw_load

    if len(arguments) > 2:
        raise WearhouseError("Name one load: wearhouse withdraw DIR LOAD")
    folder = Path(*arguments[:-1])
    load = withdraw_load(Workspace(folder), arguments[-1], undo=undo)
    typer.echo(f"{'Put back' if undo else 'Withdrew'} load {load.load_id}: {load.file}")
    refresh(folder, verbose, target=target)


@commands.command()
def rollback(
    folder: Folder = HERE,
    to: Annotated[int | None, typer.Option(min=1, help="A version in model_versions.")] = None,
    verbose: Verbose = False,
    target: OnTarget = "duckdb",
) -> None:
    """Deploy the previous model again, and refresh."""
    from wearhouse.pipeline.rollback import roll_back

    version = roll_back(Workspace(folder), to)
    typer.echo(f"Deployed version {version.version}, trained on {version.trained_at:%Y-%m-%d}.")
    refresh(folder, verbose, target=target)


@commands.command()
def compare(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Build, and run the published study that fits the data. It resumes if interrupted."""
    from wearhouse.cli.summary import print_study_summary
    from wearhouse.pipeline import running

    outcome = _follow(running.build, "compare", folder, verbose, compare=True)
    print_study_summary(Workspace(folder))
    _exit_if_rejected(outcome)


@commands.command()
def replay(
    start: Annotated[
        str, typer.Option("--from", metavar="TIME", help="The first review, such as 2024-03-31.")
    ],
    folder: Folder = HERE,
    verbose: Verbose = False,
) -> None:
    """Show what following the list from TIME on would have cost. The work list stays as it is."""
    from wearhouse.cli.summary import print_replay_summary
    from wearhouse.pipeline import running

    outcome = _follow(running.replay, "replay", folder, verbose, start=start)
    print_replay_summary(Workspace(folder))
    _exit_if_rejected(outcome)


def _follow(
    run: Callable[..., "Outcome"], mode: str, folder: Path, verbose: bool, **options: Any
) -> "Outcome":
    from wearhouse.cli.terminal import following_dbt

    with following_dbt(verbose, mode) as on_model:
        return run(Workspace(folder.resolve()), verbose=verbose, on_model=on_model, **options)


def _exit_if_rejected(outcome: "Outcome") -> None:
    from wearhouse.cli.refreshing import print_warnings

    print_warnings(outcome.warnings)
    if outcome.rejections:
        raise typer.Exit(FILES_REJECTED)
