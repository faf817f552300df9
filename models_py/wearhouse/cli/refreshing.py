"""`wearhouse refresh`, once or for good, and what it tells its user."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from wearhouse.errors import WearhouseError
from wearhouse.loading.inputs import input_files
from wearhouse.settings.reading import read_settings
from wearhouse.warehouse import running
from wearhouse.workspace import Target, Workspace

_LOOKS_BEFORE_RETRYING = 30


def refresh_once(
    folder: Path, verbose: bool, *, full_refresh: bool = False, target: Target = "duckdb"
) -> running.Outcome:
    workspace = Workspace(folder.resolve())
    if not full_refresh and running.has_nothing_new(workspace):
        print("Nothing new: the results are up to date.")
        return running.Outcome(had_work=False)
    from wearhouse.cli.summary import print_refresh_summary
    from wearhouse.cli.terminal import following_dbt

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
    read_settings(workspace.settings_file)
    print(f"Watching the files of {folder}. Ctrl-C stops.", flush=True)
    while True:
        state: object = "unreadable"
        looks += 1
        try:
            settings = read_settings(workspace.settings_file)
            state = settings, input_files(workspace, settings)
            is_due = state != failed_on or looks > _LOOKS_BEFORE_RETRYING
            if is_due and not running.has_nothing_new(workspace):
                print_rejections(refresh_once(folder, verbose, target=target))
                failed_on = None
        except (WearhouseError, OSError) as error:
            if state != failed_on or looks > _LOOKS_BEFORE_RETRYING:
                print(f"Error: {error}", file=sys.stderr)
                failed_on, looks = state, 0
        sys.stdout.flush()
        pause()


def print_rejections(outcome: running.Outcome) -> None:
    from wearhouse.cli.tables import printable

    for reason in outcome.rejections:
        print(f"Rejected: {printable(reason)}", file=sys.stderr)
