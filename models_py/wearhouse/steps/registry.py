"""The model registry: a row for each trained version, and its tables as parts."""

from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from typing import Literal

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.errors import WearhouseError
from wearhouse.helpers.tables import transaction

Kind = Literal["fleet", "snapshots"]
Status = Literal["candidate", "deployed", "superseded", "refused", "rolled back"]
KEPT_VERSIONS = 10
"""Older ones keep their row but not their parts, so that weekly retraining fills no disk."""
SCORING_PART: dict[Kind, str] = {"fleet": "survival_model", "snapshots": "rules"}
"""The part that scores. It gets a new name whenever older ones can no longer be read."""


@dataclass
class Version:
    """One trained model or set of rules. The fields are in the order of the table's columns."""

    version: int
    kind: Kind
    trained_at: datetime
    reason: str
    status: Status
    settings_key: str
    """The cache key of the settings that shaped it."""
    inputs_key: str
    """The cache key of the data and the code that it came from."""
    failures: int
    trial_cost: float | None = None
    champion_trial_cost: float | None = None


@dataclass(frozen=True)
class Registry:
    """The versions of one kind."""

    session: DuckDBPyConnection
    kind: Kind
    schema: str = "store"

    def create(self) -> None:
        """Create the registry's tables, unless they exist."""
        self.session.execute(
            f"""
            create schema if not exists {self.schema};
            create table if not exists {self.schema}.model_parts (
                version integer, part varchar, content blob
            );
            create table if not exists {self.schema}.models (
                version integer, kind varchar, trained_at timestamptz, reason varchar,
                status varchar, recipe varchar, inputs varchar, failures bigint,
                trial_cost double, rival_trial_cost double
            )
            """
        )

    @property
    def all(self) -> list[Version]:
        """Return every version, oldest first."""
        query = f"from {self.schema}.models where kind = ? order by version"
        return [Version(*row) for row in self.session.execute(query, [self.kind]).fetchall()]

    @property
    def deployed(self) -> Version | None:
        """Return the version that scores."""
        return next((version for version in self.all if version.status == "deployed"), None)

    def add(
        self, reason: str, keys: tuple[str, str], failures: int, parts: dict[str, pa.Table]
    ) -> None:
        """Store a new candidate, with the `keys` of its settings and its inputs."""
        with transaction(self.session):
            query = f"select coalesce(max(version), 0) + 1 from {self.schema}.models"
            ((number,),) = self.session.sql(query).fetchall()
            new = Version(
                number, self.kind, datetime.now(UTC), reason, "candidate", *keys, failures
            )
            self._write(new)
            for name, table in parts.items():
                self.keep_part(new, name, table)

    def part(self, version: Version, name: str) -> pa.Table | None:
        """Return one of a version's tables, if it has it."""
        found = self.session.execute(
            f"select content from {self.schema}.model_parts where version = ? and part = ?",
            [version.version, name],
        ).fetchall()
        return pa.ipc.open_stream(found[0][0]).read_all() if found else None

    def can_score(self, version: Version) -> bool:
        """Return whether the version still has a model that this release can read."""
        query = f"select 1 from {self.schema}.model_parts where version = ? and part = ?"
        return bool(
            self.session.execute(query, [version.version, SCORING_PART[self.kind]]).fetchall()
        )

    def deployed_part(self, name: str) -> pa.Table:
        """Return one of the deployed version's tables."""
        version = self.deployed
        if version is None or (part := self.part(version, name)) is None:
            raise WearhouseError("No model is deployed. Run a whole build.")
        return part

    def keep_part(self, version: Version, name: str, table: pa.Table) -> None:
        """Store a table with a version."""
        sink, options = pa.BufferOutputStream(), pa.ipc.IpcWriteOptions(compression="zstd")
        with pa.ipc.new_stream(sink, table.schema, options=options) as writer:
            writer.write_table(table)
        self.session.execute(
            f"insert into {self.schema}.model_parts values (?, ?, ?)",
            [version.version, name, sink.getvalue().to_pybytes()],
        )

    def settle(self, version: Version, status: Status, former: Status = "superseded") -> None:
        """Give a version its status. Deploying it gives the one before it the status `former`."""
        with transaction(self.session):
            if status == "deployed" and (deployed := self.deployed):
                deployed.status = former
                self._write(deployed)
            version.status = status
            self._write(version)
            old = [v.version for v in self.all[:-KEPT_VERSIONS] if v.status != "deployed"]
            self.session.execute(
                f"delete from {self.schema}.model_parts where version in ?", [[0, *old]]
            )

    def roll_back(self, number: int | None, settings_key: str) -> Version:
        """Deploy the version of that number, or else the one that the deployed one superseded."""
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
        if version.settings_key != settings_key:
            raise WearhouseError(
                f"Version {version.version} was trained under other settings. Put those back in "
                "wearhouse.yml and build, or choose another version from model_versions."
            )
        is_back = deployed and version.version < deployed.version
        self.settle(version, "deployed", "rolled back" if is_back else "superseded")
        return version

    def _write(self, version: Version) -> None:
        table, row = f"{self.schema}.models", astuple(version)
        self.session.execute(f"delete from {table} where version = ?", [version.version])
        self.session.execute(f"insert into {table} values ({', '.join('?' * len(row))})", row)
