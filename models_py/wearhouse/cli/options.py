"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from wearhouse.errors import WearhouseError
from wearhouse.workspace import Target

Folder = Annotated[Path, typer.Argument(metavar="[DIR]", help="The workspace folder.")]
Verbose = Annotated[bool, typer.Option("--verbose", help="Show dbt's own log.")]
Force = Annotated[bool, typer.Option("--force", help="Replace what is already there.")]
FullRefresh = Annotated[
    bool, typer.Option("--full-refresh", help="Recompute every asset. Loads and history are kept.")
]
OnTarget = Annotated[
    Target, typer.Option(help="The engine for the readouts. spark needs the extra of that name.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
HERE = Path()


def folder_and(arguments: list[str], usage: str) -> tuple[Path, str]:
    """Split `[DIR] WORD` into the folder and the word. More arguments raise `usage`."""
    if len(arguments) > 2:
        raise WearhouseError(usage)
    return Path(*arguments[:-1]), arguments[-1]


def refuse_to_replace(path: Path | None, force: bool) -> None:
    """Raise if `path` exists, unless `--force` was given."""
    if path and path.exists() and not force:
        raise WearhouseError(f"{path} exists. Add --force to replace it.")
