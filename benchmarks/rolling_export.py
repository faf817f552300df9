"""What the store keeps of a year of daily exports, each with the last 30 days, under one name."""

import os
import tempfile
import time
from pathlib import Path

import duckdb
import pandas as pd

from harness import print_row, wearhouse
from wearhouse.ingest.intake import Intake
from wearhouse.settings.reading import read_settings
from wearhouse.simulation.plant import READOUTS, simulate_plant
from wearhouse.workspace import Workspace

COUNTS = """
    select (select count(*) from raw.readouts), (select count(*) from store.readouts),
        (select count(*) from store.row_ranges)
"""


def main(folder: Path) -> None:
    simulate_plant(folder)
    wearhouse("init", folder, "--data", folder)
    workspace, readouts = Workspace(folder), pd.read_csv(folder / READOUTS, dtype=str)
    workspace.private.mkdir()
    settings, days, sent = read_settings(workspace.settings_file), readouts["timestamp"].unique(), 0
    print_row("exports", "rows sent", "in use", "stored", "ranges", "warehouse", "last intake")
    for number in range(1, 366):
        window = readouts[readouts["timestamp"].isin(days[number - 1 : number + 29])]
        window.to_csv(folder / READOUTS, index=False)
        os.utime(folder / READOUTS, (1e9, 1e9))
        sent, began = sent + len(window), time.perf_counter()
        with duckdb.connect(workspace.warehouse) as session:
            Intake(session, workspace, settings, True, None, lambda *_: {}).run()
            (counts,) = session.sql(COUNTS).fetchall()
        if number in (2, 30, 365):
            size, seconds = workspace.warehouse.stat().st_size / 1e6, time.perf_counter() - began
            print_row(number, sent, *counts, f"{size:.1f} MB", f"{seconds:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
