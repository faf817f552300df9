"""Gather a workspace's status, for people and for monitoring."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import duckdb

from wearhouse.helpers.tables import has_table, rows_of
from wearhouse.ingest.contents import is_as_seen, read_seen
from wearhouse.ingest.inputs import input_files
from wearhouse.pipeline.feed import find_dead_feed
from wearhouse.pipeline.lock import (
    FORMAT_VERSION,
    holding_if_free,
    require_intact_if_free,
    require_known_format,
)
from wearhouse.pipeline.unmatched import find_unmatched, unmatched_warning
from wearhouse.results.parts import FLEET
from wearhouse.results.reading import open_results
from wearhouse.settings.reading import read_settings
from wearhouse.steps.receipt import is_up_to_date
from wearhouse.workspace import Workspace

_RUNS = """
    select mode, started_at, finished_at, if(status = 'running', 'interrupted', status) as status,
        message
    from {} where command in ('build', 'run') and mode <> 'replay' order by started_at desc limit 5
"""
_PUBLISHED = {
    "models": "select version, kind, trained_at, reason from model_versions where is_deployed",
    "failed_checks": "select status, summary from data_checks where status <> 'passed'",
    "rejected_files": (
        "select load_id, file, reason from loads where status = 'rejected' and is_present"
    ),
}
_FRESHNESS = """
    select
        (select max(coalesce(finished_at, started_at)) from runs where status = 'published')
            as published_at,
        (select max(loaded_at) from loads where status = 'loaded') as last_load_at
"""
_WORK_LIST = """
    select max(as_of) as latest_readout, count(*) as assets_in_service,
        count_if(is_within_capacity) as assets_to_call_in, count_if(is_silent) as silent_assets
    from work_list
"""
_NO_WORK_LIST = {
    "latest_readout": None,
    "assets_in_service": 0,
    "assets_to_call_in": None,
    "silent_assets": None,
}


def read_status(workspace: Workspace) -> dict[str, Any]:
    """Return the results' age, the last runs, the champion, and any failed checks or files.

    It neither waits for a run nor makes one fail.
    """
    settings = read_settings(workspace.settings_file)
    require_known_format(workspace)
    require_intact_if_free(workspace)
    files = input_files(workspace, settings)
    status: dict[str, Any] = {
        "format_version": FORMAT_VERSION,
        "is_up_to_date": is_up_to_date(workspace, settings, files),
        "published_at": None,
        "age_seconds": None,
        "dead_feed": None,
        "waiting_files": [],
        "unmatched_files": [
            {"file": name, "reason": unmatched_warning(name, settings)}
            for name in find_unmatched(workspace, settings)
        ],
        "runs": [],
    } | {name: [] for name in _PUBLISHED}
    if workspace.results.exists():
        with open_results(workspace) as results:
            # A replay that came before any build publishes only its own tables.
            if has_table(results, "main.runs"):
                status["runs"] = rows_of(results.sql(_RUNS.format("runs")))
            if has_table(results, "main.model_versions"):
                status |= {name: rows_of(results.sql(query)) for name, query in _PUBLISHED.items()}
                status |= rows_of(results.sql(_FRESHNESS))[0]
                status |= (
                    rows_of(results.sql(_WORK_LIST))[0] if FLEET.is_in(results) else _NO_WORK_LIST
                )
                status["age_seconds"] = round(
                    (datetime.now(UTC) - status["published_at"]).total_seconds()
                )
            if dead_feed := find_dead_feed(results, settings.fleet):
                status |= {"dead_feed": asdict(dead_feed), "is_up_to_date": False}
    with _warehouse_if_free(workspace) as warehouse:
        status["is_running"] = warehouse is None
        if warehouse:
            seen = read_seen(warehouse)
            status["waiting_files"] = [file.name for file in files if not is_as_seen(file, seen)]
            if has_table(warehouse, "meta.runs"):
                status["runs"] = rows_of(warehouse.sql(_RUNS.format("meta.runs")))
    return status


def missing_data_warnings(workspace: Workspace) -> list[str]:
    """Return a warning for each file that fits no pattern, and for a feed that has stopped."""
    settings = read_settings(workspace.settings_file)
    lines = [unmatched_warning(name, settings) for name in find_unmatched(workspace, settings)]
    with open_results(workspace) as results:
        dead_feed = find_dead_feed(results, settings.fleet)
    return [*lines, dead_feed.message] if dead_feed else lines


@contextmanager
def _warehouse_if_free(workspace: Workspace) -> Iterator[duckdb.DuckDBPyConnection | None]:
    """Yield the warehouse, which alone records failed runs, or None while a run holds it."""
    if not workspace.warehouse.exists():
        with duckdb.connect() as empty:
            yield empty
        return
    with holding_if_free(workspace) as is_free:
        try:
            warehouse = duckdb.connect(workspace.warehouse, read_only=True) if is_free else None
        except duckdb.IOException:
            warehouse = None
        with warehouse or nullcontext():
            yield warehouse
