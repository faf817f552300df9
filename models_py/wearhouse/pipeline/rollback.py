"""Take a load back out, or go back to an earlier model. The next run publishes the change."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import has_table
from wearhouse.ingest.ledger import Load, read_ledger, write_ledger
from wearhouse.pipeline.lock import holding, require_intact_if_free
from wearhouse.settings.reading import read_settings
from wearhouse.steps.cache_keys import model_settings_key, rules_settings_key
from wearhouse.steps.receipt import drop_receipt
from wearhouse.steps.registry import Registry, Version
from wearhouse.workspace import Workspace


def withdraw(workspace: Workspace, name: str, *, undo: bool = False) -> Load:
    """Take a load out of use, or put it back. Its rows are kept, and what it corrected returns.

    `name` is a load's number, or a file, which stands for its latest version.
    """
    with _changing(workspace) as session:
        ledger = read_ledger(session)
        statuses = ["withdrawn"] if undo else ["loaded", "unlisted", "replaced"]
        load = _find(name, [x for x in ledger if x.status in statuses and x.copy_id], workspace)
        if not load:
            raise WearhouseError(
                f"No load that is {'withdrawn' if undo else 'in use'} has the number or file "
                f"{name}. The table `loads` lists them."
            )
        was_counted = load.counts
        load.status, load.replaced_by = "loaded" if undo else "withdrawn", None
        for earlier in ledger:
            if not undo and earlier.replaced_by == load.load_id and earlier.copy_id:
                earlier.status, earlier.is_present, earlier.replaced_by = "loaded", True, None
        is_last = not any(x.counts for x in ledger if x.source == load.source)
        if was_counted and is_last and load.source.is_indispensable:
            raise WearhouseError(
                f"Load {load.load_id} ({load.file}) is all that {load.source.setting} has, and "
                "was left in. Refresh with the file that takes its place, and then withdraw it."
            )
        write_ledger(session, ledger)
        return load


def _find(name: str, loads: list[Load], workspace: Workspace) -> Load | None:
    found = [load for load in loads if str(load.load_id) == name] or [
        load for load in loads if _is_file_of(load, name, workspace)
    ]
    latest = list({(load.source, load.file): load for load in found}.values())
    if len(latest) > 1:
        listed = ", ".join(f"{load.load_id} ({load.file})" for load in latest[:10])
        raise WearhouseError(f"{name} fits the loads {listed}. Give the number of one.")
    return next(iter(latest), None)


def roll_back(workspace: Workspace, number: int | None = None) -> Version:
    """Deploy a version again. By default the fleet's model goes back one, or else the rules do."""
    settings = read_settings(workspace.settings_file)
    keys = {"fleet": model_settings_key(settings), "snapshots": rules_settings_key(settings)}
    with _changing(workspace) as session:
        kinds = session.execute(
            "select kind from store.models where coalesce(version = ?, status = 'superseded') "
            "order by kind = 'fleet' desc limit 1",
            [number],
        ).fetchall()
        if not kinds:
            wanted = f"version {number}" if number else "earlier model to go back to"
            raise WearhouseError(f"There is no {wanted}. The table `model_versions` lists them.")
        ((kind,),) = kinds
        return Registry(session, kind).roll_back(number, keys[kind])


def _is_file_of(load: Load, name: str, workspace: Workspace) -> bool:
    path = workspace.input_file(load.file)
    return name in (load.file, path.name) or path.resolve() == Path(name).resolve()


@contextmanager
def _changing(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection]:
    nothing = WearhouseError(f"{workspace.root} has loaded nothing yet. Run `wearhouse build`.")
    if not workspace.warehouse.exists():
        require_intact_if_free(workspace)
        raise nothing
    with holding(workspace):
        try:
            with duckdb.connect(workspace.warehouse) as session:
                if not has_table(session, "store.loads"):
                    raise nothing
                drop_receipt(workspace)
                yield session
        except duckdb.Error as error:
            raise WearhouseError(f"{workspace.warehouse} cannot be changed: {error}") from None
