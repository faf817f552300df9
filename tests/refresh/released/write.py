"""Write a small simulated workspace with a released commit, and pack it for `test_formats.py`.

    python tests/refresh/released/write.py COMMIT

The workspace has two models, two published runs, a rewritten file, and rows whose file is gone.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import pandas as pd

from wearhouse.simulation.plant import READOUTS, simulate_plant

SETTINGS = """\
fleet:
  train: {readouts: readouts*.csv, events: repair_log*.csv}
  actions: actions.csv
  asset: pump
  time: timestamp
  event_asset: Equipment
  event_time: Date
  event_kind: Type
  repairs: Breakdown
  replacements: Preventive
  other_events: Inspection
  attributes: [site, model]
  counters: [running_hours, starts]
  horizons: [7 days, 30 days]
  window_sizes: [4]
  max_features: 8
files: {date_order: day_first}
"""
KEPT = ["wearhouse.yml", "*.csv", "results.duckdb", ".wearhouse/format", ".wearhouse/*.duckdb"]


def write(commit, scratch):
    code, root = scratch / "code", scratch / "workspace"
    code.mkdir()
    archive = subprocess.check_output(["git", "archive", commit])
    subprocess.run(["tar", "-x", "-C", code], input=archive, check=True)

    def build():
        environment = os.environ | {"PYTHONPATH": str(code / "models_py")}
        subprocess.run(
            [sys.executable, "-m", "wearhouse", "build", root], env=environment, check=True
        )

    simulate_plant(root, pumps=10, days=240)
    (root / "wearhouse.yml").write_text(SETTINGS)
    actions = "pump,timestamp,action\n0003,2024-08-20,booked\n"
    (root / "actions.csv").write_text(actions + "0004,2024-08-10,booked\n")
    readouts = pd.read_csv(root / READOUTS, dtype=str)
    is_late = readouts["timestamp"] > "2024-08-15"
    readouts[~is_late].to_csv(root / READOUTS, index=False)
    build()
    (root / READOUTS).unlink()
    (root / "actions.csv").write_text(actions)
    readouts[is_late].to_csv(root / "readouts_late.csv", index=False)
    build()
    with tarfile.open(Path(__file__).with_name(f"{commit}.tar.xz"), "w:xz") as packed:
        for path in (path for pattern in KEPT for path in root.glob(pattern)):
            packed.add(path, path.relative_to(root))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write(sys.argv[1], Path(folder))
