"""What every step knows of the run that it is part of."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from wearhouse.helpers.sql_text import identifier
from wearhouse.helpers.tables import rows_of
from wearhouse.settings.root import Settings
from wearhouse.steps.engine import StepEngine, engine_of
from wearhouse.steps.registry import Kind, Registry
from wearhouse.workspace import Workspace


@dataclass(frozen=True)
class Run:
    """A connection, and the one row of the table `settings`. `run[name]` is a cell of that row."""

    session: DuckDBPyConnection
    table: DuckDBPyRelation

    def __getitem__(self, name: str) -> Any:
        return self._row[name]

    @cached_property
    def settings(self) -> Settings:
        """Return the settings as they were when the run began."""
        return Settings.model_validate_json(self["settings_json"])

    @property
    def workspace(self) -> Workspace:
        """Return the workspace, for steps that are enabled only in one."""
        return Workspace(Path(self["workspace"]))

    @property
    def engine(self) -> StepEngine:
        """Return the engine for work that is the size of the readouts."""
        return engine_of(self.session)

    def schema(self, name: str) -> str:
        """Return SQL for the schema `raw`, `store` or `meta`, which has a prefix in a host."""
        return identifier(self["schema_prefix"] + name)

    def registry(self, kind: Kind) -> Registry:
        """Return the trained versions of a kind, on a connection with transactions of its own."""
        return Registry(self.session.cursor(), kind, self.schema("store"))

    def touched(self, rows: DuckDBPyRelation) -> DuckDBPyRelation:
        """Return the rows of the assets that a `by_asset` model is to compute now."""
        return rows.join(self.session.table("touched"), "asset_id", "semi")

    @cached_property
    def _row(self) -> dict[str, Any]:
        return rows_of(self.table)[0]
