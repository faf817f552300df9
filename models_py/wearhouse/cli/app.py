"""The `wearhouse` commands."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from wearhouse.errors import WearhouseError
from wearhouse.workspace import Workspace

app = typer.Typer(
    help="Predictive maintenance: from readouts and a repair log to a priced work list.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The workspace folder.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Show dbt's own log.")]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]
HERE = Path()


@app.command()
def demo(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Build the simulated sample and print its work list."""
    from wearhouse.onboarding.sample import copy_sample

    copy_sample(Workspace(folder))
    typer.echo("The demo's data is simulated.")
    build(folder, verbose)


@app.command()
def init(
    data: Annotated[
        Path, typer.Option(help="A SCANIA or C-MAPSS folder, or a table of snapshots.")
    ],
    folder: Folder = HERE,
    target: Annotated[
        list[str] | None, typer.Option(help="A failure flag or failure type. Repeatable.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(help="A column to leave out. Repeatable.")
    ] = None,
    force: Force = False,
) -> None:
    """Look at the files and write a commented wearhouse.yml."""
    from wearhouse.cli.terminal import command_line, working
    from wearhouse.onboarding.proposal import propose

    workspace = Workspace(folder)
    if workspace.settings_file.exists() and not force:
        raise WearhouseError(f"{workspace.settings_file} exists. Add --force to replace it.")
    with working("Looking at the files"):
        proposal = propose(workspace, data, target or [], ignore or [])
    folder.mkdir(parents=True, exist_ok=True)
    workspace.settings_file.write_text(proposal.text, encoding="utf-8")
    for topic, finding in proposal.findings.items():
        typer.echo(f"{topic}: {finding}")
    typer.echo(f"Wrote {workspace.settings_file}.\nNext: {command_line('build', folder)}")


@app.command()
def build(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Load, check, train, score and publish results.duckdb."""
    from wearhouse.cli.summary import print_build_summary

    _run(folder, verbose, compare=False)
    print_build_summary(Workspace(folder))


@app.command()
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


@app.command()
def explain(arguments: Annotated[list[str], typer.Argument(metavar="[DIR] ASSET")]) -> None:
    """Print an asset's risks, remaining life and the reasons for them."""
    from wearhouse.cli.explanation import print_explanation

    if len(arguments) > 2:
        raise WearhouseError(
            "Name one asset, in quotes if it has spaces: wearhouse explain DIR ASSET"
        )
    *folder, asset = arguments
    print_explanation(Workspace(Path(*folder)), asset)


# A query may begin with a `--` comment.
@app.command(context_settings={"ignore_unknown_options": True})
def sql(
    arguments: Annotated[list[str], typer.Argument(metavar="[DIR] QUERY")],
    csv: Annotated[bool, typer.Option("--csv", help="Print every row as CSV.")] = False,
) -> None:
    """Query the published results."""
    from wearhouse.cli.query import print_query

    if len(arguments) > 2:
        raise WearhouseError('Put the query in quotes: wearhouse sql DIR "select ..."')
    *folder, query = arguments
    if not folder and os.path.isdir(query):  # noqa: PTH112 (Path.is_dir raises on a long query)
        raise WearhouseError(f'Add a query: wearhouse sql {query} "select * from work_list"')
    print_query(Workspace(Path(*folder)), query, as_csv=csv)


@app.command()
def simulate(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = HERE,
    vehicles: Annotated[int, typer.Option(help="The real data set has 33641.")] = 2000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    sample: Annotated[
        bool, typer.Option("--sample", help="Few, readably named signals, as in the demo.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a simulated fleet as the nine files of SCANIA Component X."""
    from wearhouse import progress
    from wearhouse.cli.terminal import command_line, working
    from wearhouse.simulation.fleet import simulate_fleet

    for split in ("train", "validation", "test"):
        if not force and (present := next(folder.glob(f"{split}_*.csv"), None)):
            raise WearhouseError(f"{present} exists. Choose another folder, or add --force.")
    with working("Simulating"):
        simulate_fleet(
            folder,
            vehicles=vehicles,
            seed=seed,
            profile="sample" if sample else "scania",
            on_progress=progress.counter("Vehicles", vehicles),
        )
    typer.echo(f"Wrote {vehicles:,} simulated vehicles to {folder}.")
    typer.echo(f"Next: {command_line('init', folder, '--data', folder)}")


def main() -> None:
    try:
        app()
    except WearhouseError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror or error}.")
