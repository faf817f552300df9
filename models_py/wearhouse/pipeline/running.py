"""Run the dbt project on a workspace, in this process."""

import errno
import gc
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from wearhouse.errors import WearhouseError
from wearhouse.ingest.inputs import input_files
from wearhouse.pipeline.lock import holding, require_intact_if_free, require_known_format
from wearhouse.pipeline.spark_requirements import require_spark
from wearhouse.pipeline.unmatched import accept_unmatched
from wearhouse.settings.reading import read_settings
from wearhouse.steps.fingerprint import is_up_to_date, keep_receipt
from wearhouse.workspace import DBT_PROJECT, Target, Workspace

OnModel = Callable[[str], None]
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_NO_ROOM = errno.ENOSPC, errno.EFBIG, errno.EDQUOT
# The unit tests test the project, and not the user's data.
_BUILD = ("build", "--exclude-resource-type", "unit_test", "--no-write-json")


@dataclass(frozen=True)
class Outcome:
    had_work: bool = True
    rejections: list[str] = field(default_factory=list)
    """Why this run turned files away. It published the rest."""
    left_out: list[str] = field(default_factory=list)
    """A line on each new delivery that fits no pattern, which this build is the last to name."""

    @property
    def warnings(self) -> list[str]:
        return [*self.left_out, *(f"Rejected: {reason}" for reason in self.rejections)]


def build(
    workspace: Workspace,
    *,
    compare: bool = False,
    full_refresh: bool = False,
    target: Target = "duckdb",
    verbose: bool = False,
    on_model: OnModel = lambda _: None,
) -> Outcome:
    # A selector, unlike a variable, lets dbt reuse its parse of the project.
    arguments = [*_BUILD, *["--selector", "compare"] * compare, *["--full-refresh"] * full_refresh]
    outcome = run_dbt(workspace, arguments, target=target, verbose=verbose, on_model=on_model)
    return replace(outcome, left_out=accept_unmatched(workspace))


def refresh(
    workspace: Workspace,
    *,
    full_refresh: bool = False,
    target: Target = "duckdb",
    verbose: bool = False,
    on_model: OnModel = lambda _: None,
) -> Outcome:
    """With nothing new, dbt is not even started."""
    read_settings(workspace.settings_file)
    with holding(workspace):
        if not full_refresh and has_nothing_new(workspace):
            return Outcome(had_work=False)
        arguments = [*_BUILD, "--selector", "refresh", *["--full-refresh"] * full_refresh]
        return run_dbt(workspace, arguments, target=target, verbose=verbose, on_model=on_model)


def replay(
    workspace: Workspace, start: str, *, verbose: bool = False, on_model: OnModel = lambda _: None
) -> Outcome:
    """Train on what was known at `start`, and decide at every review from then on."""
    settings = read_settings(workspace.settings_file)
    # Refused before the files are read, and before dbt can render it as a template.
    if not re.fullmatch(r"-?[\d.]+|\d{4}-\d[\w .:+-]*", start.strip()):
        raise WearhouseError(
            f"The replay cannot start from {start!r}. Give a date such as 2024-03-31 or "
            '"2024-03-31 06:00", or a number where the readouts\' times are numbers.'
        )
    arguments = [*_BUILD, "--selector", "replay", "--vars", json.dumps({"replay_from": start})]
    with holding(workspace):
        files = input_files(workspace, settings)
        was_current = is_up_to_date(workspace, settings, files)
        try:
            return run_dbt(workspace, arguments, verbose=verbose, on_model=on_model)
        finally:
            # The work list is as current as it was, though the file that holds it is new.
            if was_current:
                keep_receipt(workspace, settings, files)


def has_nothing_new(workspace: Workspace) -> bool:
    settings = read_settings(workspace.settings_file)
    require_known_format(workspace)
    require_intact_if_free(workspace)
    return is_up_to_date(workspace, settings, input_files(workspace, settings))


def run_dbt(
    workspace: Workspace,
    arguments: Sequence[str],
    *,
    target: Target = "duckdb",
    verbose: bool = False,
    on_model: OnModel = lambda _: None,
) -> Outcome:
    read_settings(workspace.settings_file)
    if target == "spark":
        require_spark()
    said: dict[str, list[str]] = {"Stopped": [], "Rejected": []}

    def listen(event: Any) -> None:
        if event.info.name == "NodeExecuting" and event.data.node_info.resource_type == "model":
            on_model(event.data.node_info.node_name)
        elif event.info.name == "JinjaLogInfo":
            word, _, reason = event.data.msg.partition(": ")
            said.get(word, []).append(reason)

    logs = workspace.private / "logs"
    # A folder for each, or dbt would parse the project anew at every change of target or variables.
    prefix = "spark_" * (target == "spark") + "vars_" * ("--vars" in arguments)
    options = {
        "--project-dir": DBT_PROJECT,
        "--profiles-dir": DBT_PROJECT,
        "--target": target,
        "--target-path": workspace.private / f"{prefix}target",
        "--log-path": logs,
        "--log-level-file": "debug" if verbose else "info",
        "--log-level": "info" if verbose else "none",
    }
    with holding(workspace), _in_dbt(workspace):
        from dbt.cli.main import dbtRunner

        result = dbtRunner(callbacks=[listen]).invoke(
            [*arguments, *(str(part) for option in options.items() for part in option)]
        )
    if isinstance(result.exception, KeyboardInterrupt):
        raise KeyboardInterrupt
    if said["Stopped"] or not (result.success or said["Rejected"]):
        fallback = f"{result.exception or 'dbt failed'}".strip() + f"\nSee {logs / 'dbt.log'}."
        message = "\n".join(dict.fromkeys(said["Stopped"])) or fallback
        if any(os.strerror(code) in message + fallback for code in _NO_ROOM):
            message = "The disk is full. Make room and run again; nothing loaded is lost."
        raise WearhouseError(message)
    return Outcome(rejections=said["Rejected"])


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
