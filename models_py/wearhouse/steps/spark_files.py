"""Track which Parquet file holds each asset's rows of a `by_asset` model that Spark built.

A file never changes. A touched asset's rows go into a new one, and `meta.files` then points there,
so a run that is cut short leaves only files that nothing points to. This needs no PySpark.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wearhouse.helpers.sql_text import literal
from wearhouse.helpers.tables import has_table
from wearhouse.ingest.formats.source import path_list
from wearhouse.ingest.store import Store

DECUMULATED = "int_counters_decumulated"
"""The one model that is stored with all its signals."""
CREATE_TABLE = """
create table if not exists meta.files (
    model varchar, asset_id varchar, signature ubigint, batch bigint, file varchar, assets bigint
)
"""
"""`batch` is also in the rows. `assets` is how many the file held when it was written."""


def files_of(store: Store, model: str) -> list[Path]:
    """Return the files that hold a model's rows."""
    query = "select distinct file from meta.files where model = ? order by 1"
    return [store.folder / name for (name,) in store.session.execute(query, [model]).fetchall()]


def current_rows(model: str) -> str:
    """Return a query for the batch in which each asset's present rows were written."""
    return f"select asset_id, batch from meta.files where model = {literal(model)}"


def reading(files: Iterable[Path], current: str) -> str:
    """Return a DuckDB query for the rows that no later file has superseded."""
    return (
        "select * exclude (batch) "
        f"from read_parquet({path_list(files)}, hive_partitioning = false) "
        f"semi join ({current}) using (asset_id, batch)"
    )


def forget_stale_files(store: Store) -> None:
    """Stop pointing to the rows of assets that are no longer computed as they were."""
    store.session.execute(
        "delete from meta.files where not exists (select 1 from meta.computed where "
        "(computed.model, computed.asset_id, computed.signature) = "
        "(files.model, files.asset_id, files.signature))"
    )


def sweep(store: Store) -> None:
    """Delete the files that nothing points to. Until publishing, the last results may read them."""
    if not (store.folder.exists() and has_table(store.session, "meta.files")):
        return
    forget_stale_files(store)
    query = "select file from meta.files union select file from store.readout_files"
    kept = {store.folder / name for (name,) in store.session.sql(query).fetchall()}
    for path in sorted(store.folder.rglob("*"), reverse=True):
        with suppress(OSError):
            if path.is_dir():
                path.rmdir()
            elif path not in kept:
                path.unlink()
