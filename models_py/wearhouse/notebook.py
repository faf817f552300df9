"""A workspace from Python: run it, and read its results as DataFrames."""

import warnings
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from wearhouse.errors import WearhouseError
from wearhouse.helpers.sql_text import identifier
from wearhouse.workspace import Target, Workspace

if TYPE_CHECKING:
    from pandas import DataFrame

    from wearhouse.pipeline.running import Outcome


class Wearhouse:
    """Run the workspace in `folder`, and read its results.

    Nothing stays open between calls, so each one sees the latest published results, and a
    scheduled run is never blocked. A fault in settings, data or SQL raises `WearhouseError`.
    """

    # Methods import what they need themselves: the command line imports this package too.

    def __init__(self, folder: str | PathLike[str] = ".") -> None:
        self._workspace = Workspace(Path(folder).expanduser().resolve())
        if not (self._workspace.settings_file.is_file() or self._workspace.results.is_file()):
            raise WearhouseError(
                f"{self._workspace.root} is not a workspace. Make one with `wearhouse init` or "
                "`wearhouse demo`."
            )

    def __repr__(self) -> str:
        return f"Wearhouse({str(self._workspace.root)!r})"

    def build(self, target: Target = "duckdb") -> Self:
        """Load, check, train, score and publish."""
        from wearhouse.pipeline import running

        return self._after(running.build(self._workspace, target=target))

    def refresh(self, target: Target = "duckdb") -> Self:
        """Take in new files and rescore, without retraining."""
        from wearhouse.pipeline import running
        from wearhouse.pipeline.status import missing_data_warnings

        outcome = running.refresh(self._workspace, target=target)
        return self._after(outcome, *missing_data_warnings(self._workspace))

    def compare(self) -> Self:
        """Build, and run the published study that fits the data."""
        from wearhouse.pipeline import running

        return self._after(running.build(self._workspace, compare=True))

    def replay(self, start: object) -> Self:
        """Train on what was known at `start`, and decide at every review from then on."""
        from wearhouse.pipeline import running

        return self._after(running.replay(self._workspace, str(start)))

    def _after(self, outcome: "Outcome", *more: str) -> Self:
        for line in [*outcome.warnings, *more]:
            warnings.warn(line, stacklevel=3)
        return self

    def sql(
        self, query: str, parameters: Sequence[object] | Mapping[str, object] = ()
    ) -> "DataFrame":
        """Return a query's rows. `parameters` fill its `?` or `$name` places."""
        from wearhouse.results.reading import not_a_query, users_queries

        with users_queries(self._workspace) as results:
            if answer := results.execute(query, parameters):
                return answer.df()
        raise not_a_query()

    def table(self, name: str) -> "DataFrame":
        """Return a whole published table."""
        return self.sql(f"from {identifier(name)}")

    def tables(self) -> "DataFrame":
        """Return the name, row count and description of each published table."""
        return self.sql(
            "select table_name, estimated_size as row_count, comment as description "
            "from duckdb_tables() order by table_name"
        )

    def analysis(self, name: str) -> "DataFrame":
        """Return the rows of a ready-made query in `dbt_project/analyses`."""
        from wearhouse.results.analyses import analysis_query

        return self.sql(analysis_query(name))

    def report(self) -> Path:
        """Write the workspace's `report.html`, and return its path."""
        from wearhouse.report.page import write_report

        return write_report(self._workspace)
