"""The commands that show results."""

import os
from pathlib import Path
from typing import Annotated

import typer

from wearhouse.cli.operating import build
from wearhouse.cli.options import HERE, Folder, Force, Verbose, folder_and, refuse_to_replace
from wearhouse.errors import WearhouseError
from wearhouse.workspace import Workspace

commands = typer.Typer()


@commands.command()
def demo(folder: Folder = HERE, verbose: Verbose = False) -> None:
    """Build the simulated sample, with its work list and report."""
    from wearhouse.onboarding.sample import copy_sample
    from wearhouse.pipeline.lock import require_intact_if_free
    from wearhouse.report.ownership import require_own_report

    workspace = Workspace(folder)
    require_intact_if_free(workspace)
    require_own_report(workspace.report)
    copy_sample(workspace)
    typer.echo("The demo's data is simulated.")
    build(folder, verbose)
    report(folder)


@commands.command()
def report(
    folder: Folder = HERE,
    output: Annotated[
        Path | None, typer.Option("--output", help="Write here, not to DIR/report.html.")
    ] = None,
    force: Force = False,
) -> None:
    """Write report.html, which works offline and can be mailed."""
    from wearhouse.report.page import write_report

    refuse_to_replace(output, force)
    path = write_report(Workspace(folder), output, force=force)
    typer.echo(f"Report: open {path} in a browser.")


@commands.command()
def explain(arguments: Annotated[list[str], typer.Argument(metavar="[DIR] ASSET")]) -> None:
    """Print an asset's risks, remaining life and the reasons for them."""
    from wearhouse.cli.explanation import print_explanation

    usage = "Name one asset, in quotes if it has spaces: wearhouse explain DIR ASSET"
    folder, asset = folder_and(arguments, usage)
    print_explanation(Workspace(folder), asset)


# A query may begin with a `--` comment.
@commands.command(context_settings={"ignore_unknown_options": True})
def sql(
    arguments: Annotated[list[str], typer.Argument(metavar="[DIR] QUERY")],
    csv: Annotated[bool, typer.Option("--csv", help="Print every row as CSV.")] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", help="Write every row to this .csv, .parquet or .xlsx file."),
    ] = None,
    force: Force = False,
) -> None:
    """Query the published results. QUERY is SQL, or the name of a ready-made analysis."""
    from wearhouse.cli.query import run_query

    folder, query = folder_and(arguments, 'Put the query in quotes: wearhouse sql DIR "select ..."')
    if len(arguments) == 1 and os.path.isdir(query):  # noqa: PTH112 (Path raises on a long query)
        raise WearhouseError(f'Add a query: wearhouse sql {query} "select * from work_list"')
    if csv and output:
        raise WearhouseError("Give --csv or --output, not both: a file's ending sets its format.")
    refuse_to_replace(output, force)
    run_query(Workspace(folder), query, as_csv=csv, output=output)
