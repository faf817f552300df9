"""The `wearhouse` program. A command imports what it needs itself, so that `--help` is quick."""

import gc
import logging
import sys

import typer

from wearhouse.cli import operating, starting, viewing
from wearhouse.errors import WearhouseError

app = typer.Typer(
    help="Predictive maintenance: from readouts and a repair log to a priced work list.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (starting, operating, viewing):
    app.add_typer(group.commands)


def main() -> None:
    """Run the command line, and turn a fault of the user's into a message and an exit code."""
    # On a full disk, each line of dbt's log would print a traceback.
    logging.raiseExceptions = False
    try:
        app()
    except WearhouseError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(error.exit_code)
    except OSError as error:
        sys.exit(f"Error: {error.filename or 'a file'}: {error.strerror or error}.")
    finally:
        # Python would otherwise spend over a second collecting dbt's objects on its way out.
        gc.freeze()
