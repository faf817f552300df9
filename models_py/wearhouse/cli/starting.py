"""The commands that set up a workspace."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wearhouse.cli.options import HERE, Folder, Force, refuse_to_replace
from wearhouse.errors import WearhouseError
from wearhouse.workspace import Workspace

if TYPE_CHECKING:
    from wearhouse.onboarding.request import Request

commands = typer.Typer()
DateOrder = StrEnum("DateOrder", ["day_first", "month_first"])
DecimalMark = StrEnum("DecimalMark", ["point", "comma"])


def _option(metavar: str, meaning: str) -> Any:
    return typer.Option(metavar=metavar, help=meaning, show_default=False)


@commands.command()
def init(
    data: Annotated[list[Path], _option("PATH", "A file or a folder of files. Repeatable.")],
    folder: Folder = HERE,
    asset: Annotated[str | None, _option("COLUMN", "The asset's id.")] = None,
    time: Annotated[str | None, _option("COLUMN", "When a readout was taken.")] = None,
    signal: Annotated[str | None, _option("COLUMN", "In long form, the signal's name.")] = None,
    value: Annotated[str | None, _option("COLUMN", "In long form, the signal's value.")] = None,
    failure: Annotated[
        str | None, _option("COLUMN|FILE", "A flag on the readout rows, or the repair log.")
    ] = None,
    run_to_failure: Annotated[
        bool, typer.Option("--run-to-failure", help="Every history ends in a failure.")
    ] = False,
    repair: Annotated[
        list[str] | None, _option("VALUE", "A kind of log entry that is a failure. Repeatable.")
    ] = None,
    replacement: Annotated[
        list[str] | None, _option("VALUE", "A kind that is a preventive renewal. Repeatable.")
    ] = None,
    component: Annotated[
        str | None, _option("[COLUMN=]VALUE", "Keep one component of the log.")
    ] = None,
    horizon: Annotated[
        list[str] | None, _option("LENGTH", "Notice to give, such as '7 days'. Repeatable.")
    ] = None,
    time_unit: Annotated[str | None, _option("UNIT", "What a numeric time counts.")] = None,
    target: Annotated[
        list[str] | None, _option("COLUMN", "For snapshots, a failure flag or type. Repeatable.")
    ] = None,
    ignore: Annotated[list[str] | None, _option("COLUMN", "Leave it out. Repeatable.")] = None,
    date_order: Annotated[DateOrder | None, typer.Option(help="How to read 01/02/2024.")] = None,
    decimal_mark: Annotated[DecimalMark | None, typer.Option(help="How to read 1,234.")] = None,
    time_zone: Annotated[str, _option("ZONE", "Of timestamps without one. Default: UTC.")] = "UTC",
    encoding: Annotated[str | None, _option("NAME", "Of text files, such as cp1250.")] = None,
    force: Force = False,
) -> None:
    """Look at the files and write a commented wearhouse.yml. Asks for a flag where it must."""
    from wearhouse.onboarding.rendering import checked
    from wearhouse.onboarding.request import Request
    from wearhouse.settings.files import FileSettings

    workspace = Workspace(folder)
    refuse_to_replace(workspace.settings_file, force)
    files = {
        "date_order": date_order and date_order.value,
        "decimal_mark": decimal_mark and decimal_mark.value,
        "time_zone": time_zone,
        "encoding": encoding,
    }
    request = Request(
        data,
        asset=asset,
        time=time,
        signal=signal,
        value=value,
        failure=failure,
        run_to_failure=run_to_failure,
        repairs=repair or [],
        replacements=replacement or [],
        component=component,
        horizons=horizon or [],
        time_unit=time_unit,
        targets=target or [],
        ignore=ignore or [],
        files=checked(FileSettings, files),
    )
    _write_settings(workspace, request)


@commands.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="scania|ai4i|cmapss", help="The data set.")],
    folder: Folder = HERE,
    subset: Annotated[str | None, _option("NAME", "Of cmapss: FD001 (default) to FD004.")] = None,
    mirror: Annotated[str | None, _option("URL", "Another folder with the same files.")] = None,
    force: Force = False,
) -> None:
    """Download a public data set into DIR/data, and write its settings."""
    from wearhouse.cli.terminal import working
    from wearhouse.fetching.catalogue import find_data_set
    from wearhouse.fetching.downloading import download
    from wearhouse.onboarding.request import Request

    data_set, workspace, data = find_data_set(name, subset), Workspace(folder), folder / "data"
    if workspace.settings_file.exists() and not force:
        raise WearhouseError(
            f"{workspace.settings_file} exists. Choose another folder, or add --force."
        )
    typer.echo(f"{data_set.credit}\n{data_set.page}")
    with working("Downloading"):
        download(data_set, data, mirror, force)
    typer.echo(f"The files in {data} match their checksums.")
    _write_settings(workspace, Request([data / next(iter(data_set.checksums))]))


@commands.command()
def simulate(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = HERE,
    vehicles: Annotated[int, typer.Option(help="The real data set has 33641.")] = 2000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    sample: Annotated[
        bool, typer.Option("--sample", help="Few, readably named signals, as in the demo.")
    ] = False,
    plant: Annotated[
        bool,
        typer.Option("--plant", help="Instead, 80 pumps with dated readouts and a repair log."),
    ] = False,
    force: Force = False,
) -> None:
    """Write a simulated fleet as the nine files of SCANIA Component X, or a plant's two."""
    from wearhouse.cli.terminal import command_line, working
    from wearhouse.helpers import progress
    from wearhouse.simulation.fleet import simulate_fleet
    from wearhouse.simulation.plant import LOG, READOUTS, simulate_plant

    for pattern in (READOUTS, LOG) if plant else ("train_*.csv", "validation_*.csv", "test_*.csv"):
        if not force and (present := next(folder.glob(pattern), None)):
            raise WearhouseError(f"{present} exists. Choose another folder, or add --force.")
    with working("Simulating"):
        if plant:
            simulate_plant(folder, seed=seed)
        else:
            simulate_fleet(
                folder,
                vehicles=vehicles,
                seed=seed,
                profile="sample" if sample else "scania",
                on_progress=progress.counter("Vehicles", vehicles),
            )
    written = f"a simulated {READOUTS} and {LOG}" if plant else f"{vehicles:,} simulated vehicles"
    typer.echo(f"Wrote {written} to {folder}.")
    typer.echo(f"Next: {command_line('init', folder, '--data', folder)}")


def _write_settings(workspace: Workspace, request: "Request") -> None:
    from wearhouse.cli.terminal import command_line, working
    from wearhouse.onboarding.proposal import propose

    with working("Looking at the files"):
        proposal = propose(workspace, request)
    workspace.root.mkdir(parents=True, exist_ok=True)
    workspace.settings_file.write_text(proposal.text, encoding="utf-8")
    for topic, finding in proposal.findings.items():
        typer.echo(f"{topic}: {finding}")
    typer.echo(f"Wrote {workspace.settings_file}.\nNext: {command_line('build', workspace.root)}")
