"""The dbt-duckdb plugin that readies a workspace, so that plain `dbt` needs no set-up."""

import logging
from typing import Any

from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.events.logging import AdapterLogger
from dbt_common.exceptions import DbtRuntimeError

from wearhouse import progress
from wearhouse.errors import WearhouseError
from wearhouse.settings.reading import read_settings
from wearhouse.workspace import Workspace


class _ToDbtLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        AdapterLogger("Wearhouse").info(record.getMessage())


progress.LOGGER.addHandler(_ToDbtLog())


class Plugin(BasePlugin):
    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        workspace = Workspace.of_warehouse(creds.path)
        try:
            settings = read_settings(workspace.settings_file)
        except WearhouseError as error:
            raise DbtRuntimeError(str(error)) from None
        workspace.private.mkdir(exist_ok=True)
        config.update(
            threads=settings.thread_count,
            memory_limit=settings.memory_limit,
            autoinstall_known_extensions=False,
        )
