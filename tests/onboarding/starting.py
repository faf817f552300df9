"""Run the commands that set up a workspace, in this process, on a small simulated plant."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from typer.testing import CliRunner

from wearhouse.cli.app import app
from wearhouse.settings.reading import read_settings
from wearhouse.simulation.plant import LOG, READOUTS, simulate_plant


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def init(root, *flags, **tables):
    """Each table becomes a file in `root/data`. Gives the settings and what was printed."""
    (root / "data").mkdir(exist_ok=True)
    for name, table in tables.items():
        table.to_csv(root / "data" / f"{name}.csv", index=False)
    data = [] if "--data" in flags else ["--data", root / "data"]
    printed = run("init", root, "--force", *data, *flags)
    return read_settings(root / "wearhouse.yml"), printed


@cache
def _plant():
    with TemporaryDirectory() as folder:
        simulate_plant(Path(folder), pumps=16, days=400)
        readouts = pd.read_csv(Path(folder, READOUTS), dtype={"pump": str}, parse_dates=[0])
        log = pd.read_csv(Path(folder, LOG), sep=";", dtype=str)
    return readouts, log.assign(Date=pd.to_datetime(log["Date"], dayfirst=True))


def plant():
    """Readouts and log, as tables to change."""
    return tuple(table.copy() for table in _plant())


def days_to_breakdown(readouts, log):
    """Whole days from each readout to its pump's next breakdown."""
    ends = log[log["Type"] == "Breakdown"].rename(columns={"Equipment": "pump"})
    ahead = pd.merge_asof(
        readouts, ends, left_on="timestamp", right_on="Date", by="pump", direction="forward"
    )
    return (ahead["Date"] - ahead["timestamp"]).dt.days


def flagged_plant():
    readouts, log = plant()
    return readouts.assign(failed=days_to_breakdown(readouts, log).eq(0).astype(int))
