"""`wearhouse refresh`: once, or whenever new files arrive."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from wearhouse.cli.summary import exit_if_rejected, print_warnings, run_and_summarise
from wearhouse.errors import WearhouseError
from wearhouse.ingest.inputs import input_files
from wearhouse.pipeline import running
from wearhouse.pipeline.status import missing_data_warnings
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import Target, Workspace

_LOOKS_BEFORE_RETRYING = 30


def refresh_once(folder: Path, verbose: bool, *, full_refresh: bool, target: Target) -> None:
    """Refresh if there is anything new, and warn of data that is missing."""
    workspace = Workspace(folder.resolve())
    if not full_refresh and running.has_nothing_new(workspace):
        warnings = missing_data_warnings(workspace)
        print("Nothing new to load." if warnings else "Nothing new: the results are up to date.")
        print_warnings(warnings)
        return
    outcome = run_and_summarise(
        "refresh", folder, verbose, full_refresh=full_refresh, target=target
    )
    print_warnings(missing_data_warnings(workspace))
    exit_if_rejected(outcome)


def keep_refreshing(
    folder: Path, verbose: bool, pause: Callable[[], None], target: Target = "duckdb"
) -> NoReturn:
    """Refresh whenever the files or settings change, until interrupted.

    An error is printed and the watch goes on. Files that failed are tried again when they change,
    and otherwise only now and then.
    """
    workspace, failed_on, looks = Workspace(folder.resolve()), None, 0
    said: list[str] = []
    read_settings(workspace.settings_file)
    print(f"Watching the files of {folder}. Ctrl-C stops.", flush=True)
    while True:
        state: object = "unreadable"
        looks += 1
        try:
            settings = read_settings(workspace.settings_file)
            state = settings, input_files(workspace, settings)
            if state != failed_on or looks > _LOOKS_BEFORE_RETRYING:
                if not running.has_nothing_new(workspace):
                    outcome = run_and_summarise("refresh", folder, verbose, target=target)
                    print_warnings(outcome.warnings)
                warnings = missing_data_warnings(workspace)
                print_warnings(line for line in warnings if line not in said)
                failed_on, said = None, warnings
        except (WearhouseError, OSError) as error:
            if state != failed_on or looks > _LOOKS_BEFORE_RETRYING:
                print(f"Error: {error}", file=sys.stderr)
                failed_on, looks = state, 0
        sys.stdout.flush()
        pause()
