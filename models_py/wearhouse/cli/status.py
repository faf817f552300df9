"""`wearhouse status`: a workspace's state, in words or as JSON."""

import json
from datetime import datetime
from typing import Any

from wearhouse.cli.tables import print_table, printable
from wearhouse.errors import FILES_REJECTED, WearhouseError
from wearhouse.ingest.formats.names import listed
from wearhouse.pipeline.status import read_status
from wearhouse.workspace import Workspace


def print_status(workspace: Workspace, *, as_json: bool) -> int:
    """Print a workspace's status, and return the command's exit code."""
    status = read_status(workspace)
    if as_json:
        print(json.dumps(status, indent=2, default=datetime.isoformat))
    else:
        _print_in_words(status)
    has_failed = status["runs"] and status["runs"][0]["status"] in ("failed", "interrupted")
    if has_failed or status["dead_feed"]:
        return WearhouseError.exit_code
    return FILES_REJECTED if status["rejected_files"] or status["unmatched_files"] else 0


def _print_in_words(status: dict[str, Any]) -> None:
    if published_at := status["published_at"]:
        state = "up to date" if status["is_up_to_date"] else "a refresh is due"
        state = "stale" if status["dead_feed"] else state
        print(f"Published {_when(published_at)}, {_ago(status['age_seconds'])}; {state}.")
        print(f"Last file loaded {_when(status['last_load_at'])}.")
    else:
        print("This version has published nothing yet. Run `wearhouse build`.")
    if status["dead_feed"]:
        print(status["dead_feed"]["message"])
    if status.get("assets_in_service"):
        latest = status["latest_readout"]
        print(
            f"Call in {status['assets_to_call_in']:,} of {status['assets_in_service']:,} assets in "
            f"service; {status['silent_assets']:,} are silent."
            + (f" Latest readout: {_when(latest)}." if isinstance(latest, datetime) else "")
        )
    for model in status["models"]:
        kind = "Model" if model["kind"] == "fleet" else "Rules"
        trained = f"trained {_when(model['trained_at'])} ({model['reason']})"
        print(f"{kind}: version {model['version']}, {trained}.")
    if status["is_running"]:
        print("A run is at work now.")
    if status["waiting_files"]:
        print(printable(f"Not read yet: {listed(status['waiting_files'])}."))
    if runs := status["runs"]:
        print("\nLast runs\n")
        rows = [(_when(run["started_at"]), run["mode"], run["status"]) for run in runs]
        print_table(["started", "mode", "status"], rows)
        if runs[0]["status"] == "failed":
            print(f"\nThe last run failed: {printable(runs[0]['message'])}")
    for file in status["rejected_files"]:
        print(f"\nRejected: {printable(file['reason'])}")
    for file in status["unmatched_files"]:
        print(f"\n{printable(file['reason'])}")
    for check in status["failed_checks"]:
        print(f"\n{check['status'].capitalize()}: {printable(check['summary'])}")


def _when(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()


def _ago(seconds: int) -> str:
    for size, unit in ((86_400, "days"), (3600, "hours"), (60, "minutes")):
        if seconds >= 2 * size:
            return f"{seconds // size} {unit} ago"
    return "just now"
