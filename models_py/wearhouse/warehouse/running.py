"""Run the dbt project on a workspace, in this process."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from filelock import FileLock, Timeout

from wearhouse.errors import WearhouseError
from wearhouse.loading.inputs import input_files
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import DBT_PROJECT, Workspace

_STOPPED = "Stopped: "


def build(
    workspace: Workspace,
    *,
    compare: bool = False,
    verbose: bool = False,
    on_model: Callable[[str], None] = lambda _: None,
) -> None:
    """`dbt build`, without the unit tests: they test the project and not the user's data."""
    input_files(workspace, read_settings(workspace.settings_file))
    arguments = ["build", "--exclude-resource-type", "unit_test"]
    # The selector, unlike a variable, lets dbt reuse its parse of the project.
    arguments += ["--selector", "compare"] * compare
    run_dbt(workspace, arguments, verbose=verbose, on_model=on_model)


def run_dbt(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    verbose: bool = False,
    on_model: Callable[[str], None] = lambda _: None,
) -> None:
    from dbt.cli.main import dbtRunner

    reasons = []

    def listen(event: Any) -> None:
        if event.info.name == "NodeStart" and event.data.node_info.resource_type == "model":
            on_model(event.data.node_info.node_name)
        elif event.info.name == "JinjaLogInfo" and event.data.msg.startswith(_STOPPED):
            reasons.append(event.data.msg.removeprefix(_STOPPED))

    logs = workspace.private / "logs"
    options = {
        "--project-dir": DBT_PROJECT,
        "--profiles-dir": DBT_PROJECT,
        "--target-path": workspace.private / "target",
        "--log-path": logs,
        "--log-level-file": "debug",
        "--log-level": "info" if verbose else "none",
    }
    with _holding(workspace):
        result = dbtRunner(callbacks=[listen]).invoke(
            [*arguments, *(str(part) for option in options.items() for part in option)]
        )
    if isinstance(result.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    if not result.success:
        fallback = f"{result.exception or 'dbt failed'}".strip() + f"\nSee {logs / 'dbt.log'}."
        raise WearhouseError("\n".join(reasons) or fallback)


@contextmanager
def _holding(workspace: Workspace) -> Iterator[None]:
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    workspace.private.mkdir(exist_ok=True)
    try:
        lock = FileLock(workspace.private / "lock").acquire(blocking=False)
    except Timeout:
        raise WearhouseError(
            f"Another run is at work in {workspace.root}. Try again when it has finished."
        ) from None
    before = os.environ.get("WEARHOUSE_WORKSPACE")
    os.environ["WEARHOUSE_WORKSPACE"] = str(workspace.root)
    with lock:
        try:
            yield
        finally:
            if before is None:
                del os.environ["WEARHOUSE_WORKSPACE"]
            else:
                os.environ["WEARHOUSE_WORKSPACE"] = before
            # dbt keeps the warehouse open, and so locked, after it returns.
            if environment := DuckDBConnectionManager._ENV:
                environment.close()
            DuckDBConnectionManager.close_all_connections()
