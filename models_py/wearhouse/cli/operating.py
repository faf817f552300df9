"""The commands that run the pipeline and look after it."""

import time
from pathlib import Path
from typing import Annotated, Any

import typer

from wearhouse.cli.options import HERE, Folder, FullRefresh, Json, OnTarget, Verbose, folder_and
from wearhouse.workspace import Workspace

commands = typer.Typer()


@commands.command()
def build(
    folder: Folder = HERE,
    verbose: Verbose = False,
    full_refresh: FullRefresh = False,
    target: OnTarget = "duckdb",
) -> None:
    """Load, check, train, score and publish results.duckdb."""
    _run("build", folder, verbose, full_refresh=full_refresh, target=target)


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
    refresh_once(folder, verbose, full_refresh=full_refresh, target=target)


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

    folder, name = folder_and(arguments, "Name one load: wearhouse withdraw DIR LOAD")
    load = withdraw_load(Workspace(folder), name, undo=undo)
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
    _run("compare", folder, verbose, compare=True)


@commands.command()
def replay(
    start: Annotated[
        str, typer.Option("--from", metavar="TIME", help="The first review, such as 2024-03-31.")
    ],
    folder: Folder = HERE,
    verbose: Verbose = False,
) -> None:
    """Show what following the list from TIME on would have cost. The work list stays as it is."""
    _run("replay", folder, verbose, start=start)


def _run(mode: str, folder: Path, verbose: bool, **options: Any) -> None:
    from wearhouse.cli.summary import exit_if_rejected, run_and_summarise

    exit_if_rejected(run_and_summarise(mode, folder, verbose, **options))
