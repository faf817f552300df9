"""The dbt-duckdb plugin that readies a workspace, so that plain `dbt` needs no set-up."""

import logging
from typing import Any

import pyarrow as pa
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt_common.exceptions import DbtRuntimeError

from wearhouse.errors import WearhouseError
from wearhouse.helpers import progress
from wearhouse.pipeline.lock import lock_of, record_format, take
from wearhouse.pipeline.unmatched import note_folders
from wearhouse.settings.reading import read_settings
from wearhouse.settings.root import Settings
from wearhouse.workspace import Workspace


class _ToDbtLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        AdapterLogger("Wearhouse").info(record.getMessage())


progress.LOGGER.addHandler(_ToDbtLog())
_HELD: list[object] = []


class Plugin(BasePlugin):
    """Prepares the workspace when dbt-duckdb connects to its warehouse."""

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        config.update(duckdb_options(ready(Workspace.of_warehouse(creds.path))))


def ready(workspace: Workspace) -> Settings:
    """Lock and prepare the workspace for a run, and return its settings."""
    try:
        settings = read_settings(workspace.settings_file)
        if not lock_of(workspace).is_locked:
            # Plain dbt holds the workspace as long as it holds the warehouse: until it ends.
            _HELD.append(take(workspace))
    except WearhouseError as error:
        raise DbtRuntimeError(str(error)) from None
    record_format(workspace)
    note_folders(workspace, settings)
    pa.set_cpu_count(settings.thread_count)
    return settings


def duckdb_options(settings: Settings) -> dict[str, Any]:
    """Return DuckDB's configuration under these settings."""
    return {
        "threads": settings.thread_count,
        "memory_limit": f"{settings.duckdb_bytes}B",
        "autoinstall_known_extensions": False,
    }
