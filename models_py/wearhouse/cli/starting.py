"""The commands that set up a workspace."""

from pathlib import Path
from typing import Annotated

import typer

from wearhouse.cli.options import HERE, Folder, Force
from wearhouse.errors import WearhouseError
from wearhouse.workspace import Workspace

commands = typer.Typer()


@commands.command()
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


@commands.command()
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
