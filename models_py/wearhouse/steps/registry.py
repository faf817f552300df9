"""Every trained model, kept for good: a row for each version, and its tables as parts."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import rows_of, transaction

Kind = Literal["fleet", "snapshots"]
Status = Literal["candidate", "deployed", "superseded", "refused", "rolled back"]
KEPT_VERSIONS = 10
"""Older ones keep their row but not their parts, so that weekly retraining fills no disk."""
SCORING_PART: dict[Kind, str] = {"fleet": "survival_model", "snapshots": "rules"}
"""The part that scores. It gets a new name whenever older ones can no longer be read."""


@dataclass
class Version:
    kind: Kind
    reason: str
    recipe: str
    """A digest of the settings that shaped it."""
    inputs: str
    """A digest of the data and the code that it came from."""
    failures: int
    version: int = 0
    trained_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    status: Status = "candidate"
    trial_cost: float | None = None
    rival_trial_cost: float | None = None


@dataclass(frozen=True)
class Versions:
    session: DuckDBPyConnection
    kind: Kind

    @property
    def all(self) -> list[Version]:
        query = "from store.models where kind = ? order by version"
        return [Version(**row) for row in rows_of(self.session.sql(query, params=[self.kind]))]

    @property
    def deployed(self) -> Version | None:
        return next((version for version in self.all if version.status == "deployed"), None)

    def add(self, new: Version, parts: dict[str, pa.Table]) -> None:
        with transaction(self.session):
            ((new.version,),) = self.session.sql(
                "select coalesce(max(version), 0) + 1 from store.models"
            ).fetchall()
            self._write(new)
            for name, table in parts.items():
                self.keep_part(new, name, table)

    def part(self, version: Version, name: str) -> pa.Table | None:
        found = self.session.execute(
            "select content from store.model_parts where version = ? and part = ?",
            [version.version, name],
        ).fetchall()
        return pa.ipc.open_stream(found[0][0]).read_all() if found else None

    def can_score(self, version: Version) -> bool:
        query = "select 1 from store.model_parts where version = ? and part = ?"
        return bool(
            self.session.execute(query, [version.version, SCORING_PART[self.kind]]).fetchall()
        )

    def deployed_part(self, name: str) -> pa.Table:
        version = self.deployed
        if version is None or (part := self.part(version, name)) is None:
            raise WearhouseError("No model is deployed. Run a whole build.")
        return part

    def keep_part(self, version: Version, name: str, table: pa.Table) -> None:
        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
            writer.write_table(table)
        self.session.execute(
            "insert into store.model_parts values (?, ?, ?)",
            [version.version, name, sink.getvalue().to_pybytes()],
        )

    def settle(self, version: Version, status: Status, former: Status = "superseded") -> None:
        """Deploying a version gives the one before it the status `former`."""
        with transaction(self.session):
            if status == "deployed" and (deployed := self.deployed):
                deployed.status = former
                self._write(deployed)
            version.status = status
            self._write(version)
            old = [v.version for v in self.all[:-KEPT_VERSIONS] if v.status != "deployed"]
            self.session.execute("delete from store.model_parts where version in ?", [[0, *old]])

    def roll_back(self, number: int | None, recipe: str) -> Version:
        """To the version of that number, or else to the one that the deployed one superseded."""
        deployed = self.deployed
        earlier = [
            version
            for version in self.all
            if deployed and version.version < deployed.version and version.status == "superseded"
        ]
        wanted = [v for v in self.all if v.version == number] if number else earlier[-1:]
        if not wanted:
            raise WearhouseError("There is no earlier model to go back to. See model_versions.")
        (version,) = wanted
        if not self.can_score(version):
            raise WearhouseError(
                f"Version {version.version} cannot be deployed again: only the last "
                f"{KEPT_VERSIONS} can, and none that an earlier release trained by another method."
            )
        if version.recipe != recipe:
            raise WearhouseError(
                f"Version {version.version} was trained under other settings. Put those back in "
                "wearhouse.yml and build, or choose another version from model_versions."
            )
        is_back = deployed and version.version < deployed.version
        self.settle(version, "deployed", "rolled back" if is_back else "superseded")
        return version

    def _write(self, version: Version) -> None:
        row = vars(version)
        self.session.execute("delete from store.models where version = ?", [version.version])
        self.session.execute(
            f"insert into store.models ({', '.join(row)}) values ({', '.join('?' * len(row))})",
            list(row.values()),
        )
