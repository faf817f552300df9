"""Run the dbt project on a workspace in this process, and put its failures into words."""

import errno
import gc
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict

from wearhouse.errors import WearhouseError
from wearhouse.helpers.digests import digest
from wearhouse.pipeline.lock import holding
from wearhouse.pipeline.spark_requirements import require_spark
from wearhouse.settings.fleet import DEFAULT_MODEL
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import DBT_PROJECT, Target, Workspace

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_NO_ROOM = errno.ENOSPC, errno.EFBIG, errno.EDQUOT


class Options(TypedDict, total=False):
    """How to run. `on_model` is called with the name of each model as it starts."""

    target: Target
    verbose: bool
    on_model: Callable[[str], None]


def run_dbt(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    is_comparing: bool = False,
    replay_from: str | None = None,
    target: Target = "duckdb",
    verbose: bool = False,
    on_model: Callable[[str], None] = lambda _: None,
) -> list[str]:
    """Run a dbt command on the parts in use. Return the reasons for rejected files."""
    parts = parts_in_use(workspace, is_comparing=is_comparing)
    if target == "spark":
        require_spark()

    def listen(event: Any) -> None:
        if event.info.name == "NodeExecuting" and event.data.node_info.resource_type == "model":
            on_model(event.data.node_info.node_name)

    logs = workspace.private / "logs"
    options = {
        "--project-dir": DBT_PROJECT,
        "--profiles-dir": DBT_PROJECT,
        "--target": target,
        "--vars": json.dumps(parts | ({"replay_from": replay_from} if replay_from else {})),
        # A folder for each graph, or dbt would parse the project anew at every change among them.
        "--target-path": workspace.private / "target" / digest(target, parts, bool(replay_from)),
        "--log-path": logs,
        "--log-level-file": "debug" if verbose else "info",
        "--log-level": "info" if verbose else "none",
    }
    with holding(workspace), _in_dbt(workspace):
        from dbt.cli.main import dbtRunner

        run = dbtRunner(callbacks=[listen]).invoke(
            [*arguments, *(str(part) for option in options.items() for part in option)]
        )
    if isinstance(run.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    results = getattr(run.result, "results", [])
    failed = {each.node.name: each.message for each in results if each.status in ("error", "fail")}
    if list(failed) == ["no_file_was_rejected"] or run.success:
        return _reasons(failed)
    message = "\n".join(_reasons(failed) or [str(run.exception or "dbt failed").strip()])
    if any(os.strerror(code) in f"{failed}{run.exception}" for code in _NO_ROOM):
        raise WearhouseError("The disk is full. Make room and run again; nothing loaded is lost.")
    raise WearhouseError(message if failed else f"{message}\nSee {logs / 'dbt.log'}.")


def parts_in_use(workspace: Workspace, *, is_comparing: bool = False) -> dict[str, bool]:
    """Return the vars that enable the parts. A study stays on once it has results to carry."""
    settings = read_settings(workspace.settings_file)
    is_deployed = settings.fleet.deploy != DEFAULT_MODEL
    return {
        "wearhouse_fleet": bool(settings.fleet.train),
        "wearhouse_comparison": is_comparing or is_deployed or workspace.comparison_fits.exists(),
        "wearhouse_snapshots": bool(settings.snapshots.files),
        "wearhouse_symbolic_study": is_comparing or workspace.symbolic_fits.exists(),
    }


def _reasons(failed: dict[str, str]) -> list[str]:
    """Return the causes in the messages of failed nodes, without dbt's frames around them."""
    reasons = []
    for node, message in failed.items():
        _, *ours = message.replace("\n  ", "\n").split("WearhouseError: ")
        causes = re.findall(r"(?m)^.*(?:Error|Exception): .*$", message) or [message]
        if ours:
            reasons += [reason.strip() for reason in ours]
        elif "Out of Memory" in message:
            reasons.append(f"{node} ran out of memory. Raise memory_limit in wearhouse.yml.")
        else:
            reasons.append(f"{node}: {causes[-1].strip()} (dbt.log has the details)")
    return list(dict.fromkeys(reasons))


@contextmanager
def _in_dbt(workspace: Workspace) -> Iterator[None]:
    thresholds = gc.get_threshold()
    # Imports and dbt's graph make millions of lasting objects, which it would scan again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, *thresholds[1:])
    before = os.environ.get("WEARHOUSE_WORKSPACE")
    os.environ["WEARHOUSE_WORKSPACE"] = str(workspace.root)
    from dbt.adapters.duckdb.connections import DuckDBConnectionManager

    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        if before is None:
            del os.environ["WEARHOUSE_WORKSPACE"]
        else:
            os.environ["WEARHOUSE_WORKSPACE"] = before
        # dbt keeps the warehouse open, and so locked, after it returns.
        if environment := DuckDBConnectionManager._ENV:
            environment.close()
        DuckDBConnectionManager.close_all_connections()
