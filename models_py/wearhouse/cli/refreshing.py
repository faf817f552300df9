"""`wearhouse refresh`, once or for good, and what it tells its user."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

from wearhouse.cli.tables import printable
from wearhouse.errors import WearhouseError
from wearhouse.ingest.inputs import input_files
from wearhouse.pipeline import running
from wearhouse.pipeline.status import missing_data_warnings
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import Target, Workspace

_LOOKS_BEFORE_RETRYING = 30


def refresh_once(
    folder: Path, verbose: bool, *, full_refresh: bool = False, target: Target = "duckdb"
) -> running.Outcome:
    workspace = Workspace(folder.resolve())
    if not full_refresh and running.has_nothing_new(workspace):
        warnings = missing_data_warnings(workspace)
        print("Nothing new to load." if warnings else "Nothing new: the results are up to date.")
        print_warnings(warnings)
        return running.Outcome(had_work=False)
    outcome = _refresh(folder, verbose, full_refresh, target)
    print_warnings(missing_data_warnings(workspace))
    return outcome


def _refresh(folder: Path, verbose: bool, full_refresh: bool, target: Target) -> running.Outcome:
    from wearhouse.cli.summary import print_refresh_summary
    from wearhouse.cli.terminal import following_dbt

    workspace = Workspace(folder.resolve())
    with following_dbt(verbose, "refresh") as on_model:
        outcome = running.refresh(
            workspace, full_refresh=full_refresh, target=target, verbose=verbose, on_model=on_model
        )
    if outcome.had_work:
        print_refresh_summary(Workspace(folder))
    else:
        print("Nothing new: another run has just published.")
    return outcome


def keep_refreshing(
    folder: Path, verbose: bool, pause: Callable[[], None], target: Target = "duckdb"
) -> NoReturn:
    """An error does not end it. The same files are tried again only now and then."""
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
            is_due = state != failed_on or looks > _LOOKS_BEFORE_RETRYING
            if is_due:
                if not running.has_nothing_new(workspace):
                    print_warnings(_refresh(folder, verbose, False, target).warnings)
                warnings = missing_data_warnings(workspace)
                print_warnings(line for line in warnings if line not in said)
                failed_on, said = None, warnings
        except (WearhouseError, OSError) as error:
            if state != failed_on or looks > _LOOKS_BEFORE_RETRYING:
                print(f"Error: {error}", file=sys.stderr)
                failed_on, looks = state, 0
        sys.stdout.flush()
        pause()


def print_warnings(lines: Iterable[str]) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr)
