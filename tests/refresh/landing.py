"""A workspace whose files land in folders, as a scheduler's do."""

import os
import shutil

import duckdb
import yaml

from wearhouse.ingest.inputs import input_files
from wearhouse.settings.reading import read_settings
from wearhouse.steps.receipt import Receipt
from wearhouse.workspace import Workspace
from workspaces import COUNTERS

QUICK = {"counters": COUNTERS, "max_features": 12, "window_sizes": [4], "horizons": [12, 48]}


def folder_workspace(root, *, top=None, **fleet):
    for folder in ("readouts", "repairs", "actions"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    files = {"train": {"readouts": "readouts", "outcomes": "repairs"}, "actions": "actions"}
    settings = {"fleet": files | QUICK | fleet} | (top or {})
    (root / "wearhouse.yml").write_text(yaml.safe_dump(settings))
    return Workspace(root)


def land(workspace, name, content):
    """Dated back, so that no test waits for the file to come to rest."""
    path = workspace.root / name
    path.write_text(content if isinstance(content, str) else content.to_csv(index=False))
    os.utime(path, (1e9, 1e9))
    return path


def copied(workspace, root):
    shutil.copytree(workspace.root, root, ignore=shutil.ignore_patterns("logs"))
    return Workspace(root)


def as_if_refreshed(workspace):
    """A copy or an edit makes a refresh due. After this, it finds nothing new and skips dbt."""
    settings = read_settings(workspace.settings_file)
    Receipt.under(workspace, settings).keep(input_files(workspace, settings))


def give_models(source, target):
    """So that `target`, which has loaded nothing, scores with the same model."""
    target.private.mkdir()
    with duckdb.connect(target.warehouse) as session:
        session.execute(f"attach '{source.warehouse}' as source (read_only); create schema store")
        for table in ("models", "model_parts"):
            session.execute(f"create table store.{table} as from source.store.{table}")
