"""The parts of the results. A build publishes the tables of only those that are in use."""

from dataclasses import dataclass

import yaml
from duckdb import DuckDBPyConnection

from wearhouse.helpers.tables import has_table
from wearhouse.workspace import DBT_PROJECT


@dataclass(frozen=True)
class Part:
    """A group of tables that are published together, or not at all."""

    main_table: str
    prefixes: tuple[str, ...]
    """How the names of its tables begin."""
    condition: str
    """When it is published, and how to get there."""
    needs: "Part | None" = None

    def is_in(self, results: DuckDBPyConnection) -> bool:
        """Return whether the results hold this part."""
        return has_rows(results, self.main_table)


_ADD = "for a workspace with {}. Add `{}:` to wearhouse.yml, and run `wearhouse build`."
_COMPARE = "once the study has run. Run `wearhouse compare`."
BUILD = Part(
    "runs",
    ("runs", "loads", "data_checks", "model_versions"),
    "after a build. Run `wearhouse build`.",
)
FLEET = Part("assets", ("",), _ADD.format("a fleet", "fleet"), BUILD)
SNAPSHOTS = Part(
    "snapshots", ("snapshot", "rule", "class_counts"), _ADD.format("snapshots", "snapshots"), BUILD
)
COMPARISON = Part("comparison_models", ("comparison_",), _COMPARE, FLEET)
SYMBOLIC_STUDY = Part("symbolic_variations", ("symbolic_",), _COMPARE, SNAPSHOTS)
REPLAY = Part("replay_costs", ("replay_",), "after a replay. Run `wearhouse replay`.", FLEET)
# The fleet comes last, and takes every table that no other part does.
_PARTS = BUILD, SNAPSHOTS, COMPARISON, SYMBOLIC_STUDY, REPLAY, FLEET


def has_rows(results: DuckDBPyConnection, table: str) -> bool:
    """Return whether a table exists and has rows. Earlier releases left unused tables empty."""
    return has_table(results, f"main.{table}") and bool(results.table(table).limit(1).fetchall())


def why_unpublished(results: DuckDBPyConnection, table: str) -> str | None:
    """Return why the results lack a table, with the remedy; None unless its part is absent."""
    part = next(part for part in _PARTS if table.startswith(part.prefixes))
    if part.is_in(results) or not _can_be_published(table):
        return None
    while part.needs and not part.needs.is_in(results):
        part = part.needs
    return f"{table} is published only {part.condition}"


def _can_be_published(table: str) -> bool:
    """Return whether the dbt project describes a model's columns, as it does if it is published."""
    return any(
        model["name"] == table and any("description" in own for own in model.get("columns", []))
        for file in DBT_PROJECT.glob("models/**/*.yml")
        for model in yaml.load(file.read_bytes(), yaml.CSafeLoader).get("models", [])
    )
