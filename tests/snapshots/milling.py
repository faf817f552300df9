"""The simulated milling sample, and workspaces on tables like it."""

import pandas as pd
import yaml

from wearhouse.workspace import SAMPLE, Workspace

MILLING = pd.read_csv(SAMPLE / "milling" / "operations.csv")


def snapshot_workspace(root, *tables, top=None, **snapshots):
    root.mkdir(parents=True, exist_ok=True)
    files = [f"part_{number}.csv" for number in range(len(tables))]
    for file, table in zip(files, tables, strict=True):
        table.to_csv(root / file, index=False)
    settings = {"files": files, "targets": ["failure", "failure_type"]} | snapshots
    (root / "wearhouse.yml").write_text(yaml.safe_dump({"snapshots": settings} | (top or {})))
    return Workspace(root)
