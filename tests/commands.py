"""Run the command line as a user does."""

import subprocess
import sys


def wearhouse(*arguments, cwd=None, fails=False):
    """What it printed; or, if it is meant to fail, its message."""
    command = [sys.executable, "-m", "wearhouse", *map(str, arguments)]
    run = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    assert run.returncode == int(fails), run.stderr
    assert "Traceback" not in run.stderr
    return run.stderr if fails else run.stdout
