"""Run the command line as a user does."""

import subprocess
import sys

from typer.testing import CliRunner

from wearhouse.cli.app import app
from wearhouse.errors import WearhouseError


def wearhouse(*arguments, cwd=None, fails=False):
    """What it printed; or, if it is meant to fail, its message."""
    command = [sys.executable, "-m", "wearhouse", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert run.returncode == int(fails), run.stderr
    assert "Traceback" not in run.stderr
    return run.stderr if fails else run.stdout


def in_process(*arguments):
    """The exit code and all that was printed, without the time that a new process takes."""
    run = CliRunner().invoke(app, list(map(str, arguments)))
    if isinstance(run.exception, WearhouseError):
        return run.exception.exit_code, f"{run.output}Error: {run.exception}"
    if run.exception and not isinstance(run.exception, SystemExit):
        raise run.exception
    return run.exit_code, run.output
