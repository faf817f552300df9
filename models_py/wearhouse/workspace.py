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
    root: Path

    @classmethod
    def of_warehouse(cls, warehouse: str) -> "Workspace":
        return cls(Path(warehouse).resolve().parents[1])

    @property
    def settings_file(self) -> Path:
        return self.root / "wearhouse.yml"

    @property
    def results(self) -> Path:
        return self.root / "results.duckdb"

    @property
    def expectations(self) -> Path:
        return self.root / "expectations"

    @property
    def private(self) -> Path:
        return self.root / ".wearhouse"

    @property
    def report(self) -> Path:
        return self.root / "report.html"

    @property
    def warehouse(self) -> Path:
        return self.private / "warehouse.duckdb"

    @property
    def spark_files(self) -> Path:
        return self.private / "spark"

    def input_file(self, name: str) -> Path:
        """A file named in the settings; a relative name starts from the workspace."""
        return self.root / Path(name).expanduser()
