"""A small simulated plant, as its files stood at a date, and what came of its pumps later."""

import numpy as np
import pandas as pd
import yaml

from refresh.landing import land
from wearhouse.simulation.plant import LOG, READOUTS, simulate_plant
from wearhouse.workspace import Workspace

CUT, DAY = pd.Timestamp("2024-11-01 06:00"), pd.Timedelta(days=1)
FLEET = {
    "train": {"readouts": "readouts*.csv", "events": "log*.csv"},
    "asset": "pump",
    "time": "timestamp",
    "event_kind": "kind",
    "repairs": "Breakdown",
    "replacements": "Preventive",
    "other_events": "Inspection",
    "attributes": ["site", "model"],
    "counters": ["running_hours", "starts"],
    "horizons": ["7 days", "14 days", "30 days"],
    "costs": {"failure": 10, "planned": 1},
    "notice": "1 day",
    "window_sizes": [4, 16],
    "max_features": 20,
}
RISKS = {days: f"risk_within_{days}_days" for days in (7, 14, 30)}


def plant_files(folder):
    simulate_plant(folder, pumps=100, days=400, seed=7)
    readouts = pd.read_csv(folder / READOUTS, dtype={"pump": str}, parse_dates=["timestamp"])
    log = pd.read_csv(folder / LOG, sep=";", dtype=str).iloc[:, 1:]
    log.columns = ["pump", "timestamp", "kind"]
    log["timestamp"] = pd.to_datetime(log["timestamp"], dayfirst=True)
    # The first twenty pumps send nothing in the ten days before the cut.
    is_quiet = (readouts["pump"] <= "0020") & readouts["timestamp"].between(CUT - 9 * DAY, CUT)
    # And the last one gets a new bearing while it is quiet.
    log.loc[len(log)] = "0020", CUT - DAY, "Preventive"
    return readouts[~is_quiet], log


def configured(root, *, top=None, **fleet):
    (root / "wearhouse.yml").write_text(yaml.safe_dump({"fleet": FLEET | fleet} | (top or {})))
    return Workspace(root)


def deliver(workspace, files, after=pd.Timestamp.min, until=pd.Timestamp.max):
    for name, table in zip(("readouts", "log"), files, strict=True):
        rows = table[table["timestamp"].between(after, until, "right")]
        land(workspace, f"{name} to {until:%Y-%m-%d}.csv", rows)


def with_outcomes(rows, log):
    """Each row beside the `kind` and `timestamp` of its life's end, and the `days` until then."""
    ends = log.query("kind != 'Inspection'").sort_values("timestamp")
    rows = rows.astype({"reviewed_at": ends["timestamp"].dtype}).sort_values("reviewed_at")
    rows = pd.merge_asof(
        rows,
        ends.rename(columns={"pump": "asset_id"}),
        left_on="reviewed_at",
        right_on="timestamp",
        by="asset_id",
        direction="forward",
    )
    return rows.assign(days=((rows["timestamp"] - rows["reviewed_at"]) / DAY).fillna(np.inf))
