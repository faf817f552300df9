"""The ledger: one row for each content that has been seen, and what became of it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import pyarrow as pa
from duckdb import DuckDBPyConnection

from wearhouse.helpers.digests import digest
from wearhouse.helpers.tables import has_table, replace_table
from wearhouse.ingest.inputs import Source

Status = Literal["loaded", "rejected", "replaced", "withdrawn", "unlisted"]
SCHEMA = pa.schema(
    {
        "load_id": pa.int32(),
        "file": pa.string(),
        "split": pa.string(),
        "role": pa.string(),
        "content": pa.string(),
        "loaded_at": pa.timestamp("us", "UTC"),
        "status": pa.string(),
        "reason": pa.string(),
        "is_present": pa.bool_(),
        "replaced_by": pa.int32(),
        "row_count": pa.int64(),
        "resent_rows": pa.int64(),
        "omitted_rows": pa.int64(),
        "omitted_assets": pa.string(),
        "copy_id": pa.int32(),
        "read_as": pa.string(),
        "is_calendar": pa.bool_(),
        "columns": pa.string(),
        "missing_columns": pa.string(),
        "unknown_columns": pa.string(),
    }
)


@dataclass
class Load:
    """One row of the ledger: a version of a file, and what became of it."""

    load_id: int
    """A higher one is later, and wins where two disagree."""
    file: str
    split: str | None
    role: str
    content: str
    loaded_at: datetime
    status: Status = "loaded"
    reason: str | None = None
    is_present: bool = True
    """Whether its file is still there."""
    replaced_by: int | None = None
    """The load that took its place whole. Without one, a replaced load's rows still count."""
    row_count: int | None = None
    resent_rows: int = 0
    """How many of its rows the store had already."""
    omitted_rows: int = 0
    """Rows of its file's earlier versions that it took out of use."""
    omitted_assets: str | None = None
    copy_id: int | None = None
    """The number that its rows are stored under; a new one each time that the file is read."""
    read_as: str | None = None
    """A digest of the settings with which the file was read."""
    is_calendar: bool | None = None
    columns: str = "{}"
    """JSON: the names of its columns beside the keys, and whether each holds numbers."""
    missing_columns: str | None = None
    unknown_columns: str | None = None

    @property
    def source(self) -> Source:
        """The setting that named its file."""
        return Source(self.split, self.role)

    @property
    def counts(self) -> bool:
        """Whether its rows are used, where no later load corrects them."""
        return self.status == "loaded" or (self.status == "replaced" and not self.replaced_by)

    def reject(self, reason: str) -> None:
        """Mark the load as rejected for this reason, so that none of its rows count."""
        self.status, self.reason, self.copy_id = "rejected", reason, None


def read_ledger(session: DuckDBPyConnection) -> list[Load]:
    """Read all loads, oldest first. A new warehouse has none."""
    if not has_table(session, "store.loads"):
        return []
    rows = session.sql("from store.loads order by load_id").to_arrow_table().to_pylist()
    return [Load(**row) for row in rows]


def write_ledger(session: DuckDBPyConnection, loads: Iterable[Load]) -> None:
    """Replace the stored ledger with these loads."""
    replace_table(session, "store.loads", as_table(loads))


def as_table(loads: Iterable[Load]) -> pa.Table:
    """Return the loads as an Arrow table with the ledger's schema."""
    return pa.Table.from_pylist([vars(load) for load in loads], SCHEMA)


def in_use(loads: Iterable[Load], source: Source | None = None) -> list[Load]:
    """Return the latest version of each file whose rows count."""
    return [load for load in loads if load.status == "loaded" and source in (None, load.source)]


def columns_of(loads: Iterable[Load]) -> dict[str, bool]:
    """Return the loads' columns in order of appearance, and whether each began as numbers."""
    columns: dict[str, bool] = {}
    for listed in dict.fromkeys(load.columns for load in loads):
        for name, is_number in json.loads(listed).items():
            columns.setdefault(name, is_number)
    return columns


def data_digest(loads: Iterable[Load], roles: Iterable[str]) -> str:
    """Return a digest of these roles' rows in use, whatever their files are called."""
    wanted = set(roles)
    return digest(
        [(x.split, x.role, x.content, x.read_as) for x in loads if x.counts and x.role in wanted]
    )
