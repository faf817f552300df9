"""Where everything lives: a workspace's files, and the project files that ship with the package."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout has them at its root.
_SHIPPED = PACKAGE if (PACKAGE / "dbt_project").is_dir() else PACKAGE.parents[1]
DBT_PROJECT = _SHIPPED / "dbt_project"
BUILT_IN_EXPECTATIONS = _SHIPPED / "expectations"
SAMPLE = _SHIPPED / "data"
Target = Literal["duckdb", "spark"]
"""As in the project's profiles.yml."""


@dataclass(frozen=True)
class Workspace:
    """A folder with a `wearhouse.yml`, and the places of all that Wearhouse keeps in it."""

    root: Path

    @classmethod
    def of_warehouse(cls, warehouse: str) -> "Workspace":
        """Return the workspace that a warehouse's file lies in."""
        return cls(Path(warehouse).resolve().parents[1])

    @property
    def settings_file(self) -> Path:
        """Return the user's settings."""
        return self.root / "wearhouse.yml"

    @property
    def results(self) -> Path:
        """Return the published database."""
        return self.root / "results.duckdb"

    @property
    def expectations(self) -> Path:
        """Return the folder of the user's own suites."""
        return self.root / "expectations"

    @property
    def report(self) -> Path:
        """Return the report's default place."""
        return self.root / "report.html"

    @property
    def private(self) -> Path:
        """Return the folder that only Wearhouse writes to."""
        return self.root / ".wearhouse"

    @property
    def warehouse(self) -> Path:
        """Return the working database."""
        return self.private / "warehouse.duckdb"

    @property
    def spark_files(self) -> Path:
        """Return the folder of the Parquet files that Spark writes."""
        return self.private / "spark"

    @property
    def comparison_fits(self) -> Path:
        """Return the folder of the model comparison's finished fits."""
        return self.private / "comparison"

    @property
    def symbolic_fits(self) -> Path:
        """Return the folder of the symbolic study's finished fits."""
        return self.private / "ensembles"

    def input_file(self, name: str) -> Path:
        """Return a file that the settings name. A relative name starts from the workspace."""
        return self.root / Path(name).expanduser()
