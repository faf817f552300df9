"""The commands that run the pipeline and look after it."""

from pathlib import Path

import typer

from wearhouse.cli.options import HERE, Folder, Verbose
from wearhouse.workspace import Workspace

commands = typer.Typer()


@commands.command()
def build(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Load, check, train, score and publish results.duckdb."""
    from wearhouse.cli.summary import print_build_summary

    _run(folder, verbose, compare=False)
    print_build_summary(Workspace(folder))


@commands.command()
def compare(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Build, and run the published study that fits the data. It resumes if interrupted."""
    from wearhouse.cli.summary import print_study_summary

    _run(folder, verbose, compare=True)
    print_study_summary(Workspace(folder))


def _run(folder: Path, verbose: bool, *, compare: bool) -> None:
    from wearhouse.cli.terminal import following_dbt
    from wearhouse.warehouse.running import build

    with following_dbt(verbose, compare) as on_model:
        build(Workspace(folder.resolve()), compare=compare, verbose=verbose, on_model=on_model)
