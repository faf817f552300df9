"""Read files of readouts in Spark's tasks, each with the usual reader and a store of its own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import duckdb
import pyarrow as pa

from wearhouse.helpers.tables import transaction
from wearhouse.ingest.file_reader import FileReader, Opened
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.store import Store

if TYPE_CHECKING:
    from wearhouse.spark.cluster import Cluster

_BYTES_PER_TASK = 128 * 2**20
Cells = dict[tuple[str, bool], str]


class _NoRoomError(Exception):
    """Its arguments are a role, and the columns for which the store has no cells."""


class _TasksStore(Store):
    def add_cells(self, role: str, added: Cells) -> None:
        """Only the driver can give every task the same cell for a column."""
        raise _NoRoomError(role, dict(added.keys()))


@dataclass(frozen=True)
class _Landed:
    loads: list[Load]
    files: list[tuple[int, str]]
    attributes: pa.Table


def read_readouts(
    cluster: "Cluster",
    store: Store,
    reader: FileReader,
    groups: list[Opened],
    advance: Callable[[int], None],
) -> None:
    """Read files of readouts into the store's Parquet files, on the cluster."""
    waiting = [share for group in groups for share in _shares(group)]
    while waiting:
        cells = {role: store.cells(role) for role in ("readouts", "attributes")}
        results = cluster.map(partial(_read, reader, cells, store.folder), waiting)
        tried, waiting = waiting, []
        for group, result in zip(tried, results, strict=True):
            if isinstance(result, _NoRoomError):
                with transaction(store.session):
                    store.make_room(*result.args)
                waiting.append(group)
                continue
            for (arrival, _), load in zip(group, result.loads, strict=True):
                vars(arrival.load).update(vars(load))
            store.session.register("landed", result.attributes)
            store.session.execute("insert into store.attributes by name from landed")
            store.list_files(result.files)
            advance(len(group))


def move_readouts_to_files(store: Store) -> None:
    """Those that the target `duckdb` loaded. It reads them from there as well."""
    if files := _write_files(store):
        with transaction(store.session):
            store.list_files(files)
            store.session.execute("delete from store.readouts")


def _shares(group: Opened) -> Iterator[Opened]:
    start = size = 0
    for stop, (arrival, _) in enumerate(group, 1):
        size += int(arrival.file.state.split()[0])
        if size >= _BYTES_PER_TASK or stop == len(group):
            yield group[start:stop]
            start, size = stop, 0


def _read(
    reader: FileReader, cells: dict[str, Cells], folder: Path, group: Opened
) -> _Landed | _NoRoomError:
    with TemporaryDirectory(prefix="wearhouse-") as spill:
        config: dict[str, Any] = {
            "threads": 1,
            "memory_limit": f"{reader.settings.duckdb_bytes}B",
            "temp_directory": spill,
        }
        with duckdb.connect(config=config) as session:
            store = _TasksStore(session, folder)
            store.create()
            for role, own in cells.items():
                if own:
                    Store.add_cells(store, role, own)
            try:
                reader.read(store, group)
            except _NoRoomError as lack:
                return lack
            attributes = session.table("store.attributes").to_arrow_table()
            return _Landed([arrival.load for arrival, _ in group], _write_files(store), attributes)


def _write_files(store: Store) -> list[tuple[int, str]]:
    """One for each copy, so that it can go when its load does."""
    copies = store.session.sql("select distinct copy_id from store.readouts").fetchall()
    rows = store.table_rows("readouts")
    return [
        (copy, store.write_file(f"{rows} where copy_id = {copy} order by file_row"))
        for (copy,) in copies
    ]
