"""The `by_asset` materialization on Spark: write the touched assets' rows, and point to them."""

import time

import pyarrow as pa
from pyspark.sql.pandas.types import to_arrow_schema

from wearhouse.helpers.tables import has_table, transaction
from wearhouse.ingest.store import Store
from wearhouse.spark.catalogue import Catalogue
from wearhouse.steps.spark_files import current_rows, files_of, forget_stale_files, reading

_SLICES = pa.schema({"slice": pa.int64(), "file": pa.string()})


def forget_wasteful_files(store: Store, model: str) -> None:
    """The assets of a file that is mostly superseded, or lost, then count as touched."""
    lost = [str(f.relative_to(store.folder)) for f in files_of(store, model) if not f.exists()]
    store.session.execute(
        """
        delete from meta.computed where model = $model and asset_id in (
            select asset_id from meta.files where model = $model
            qualify 2 * count(*) over (partition by file) < assets or file in $lost::varchar[]
        )
        """,
        {"model": model, "lost": lost},
    )


def update(catalogue: Catalogue, model: str, query: str) -> None:
    """For the assets in `meta.touched`. Each of its slices becomes one file."""
    store, session, batch = catalogue.store, catalogue.session, time.time_ns()
    written = []
    if session.sql("from meta.touched limit 1").fetchall():
        folder = catalogue.write(
            f"""
            select own.*, {batch} as batch, bigint(touched.slice) as slice
            from ({query}
            ) as own inner join meta.touched as touched on own.asset_id = touched.asset_id
            where own.asset_id in (select asset_id from meta.touched)
            distribute by slice
            """,
            "partitioned by (slice)",
        )
        written = [
            {"slice": int(path.parent.name[6:]), "file": str(path.relative_to(store.folder))}
            for path in folder.glob("slice=*/*.parquet")
        ]
    with transaction(session):
        forget_stale_files(store)
        session.register("written", pa.Table.from_pylist(written, _SLICES))
        session.execute(
            "insert into meta.files select ?, asset_id, signature, ?, file, "
            "count(*) over (partition by file) from meta.touched join written using (slice)",
            [model, batch],
        )
        session.execute(
            "insert into meta.computed select ?, asset_id, signature from meta.touched", [model]
        )
        _define(catalogue, model, query)


def _define(catalogue: Catalogue, model: str, query: str) -> None:
    """As a view in the warehouse."""
    session = catalogue.session
    if files := files_of(catalogue.store, model):
        rows = reading(files, current_rows(model))
    else:
        empty = session.from_arrow(to_arrow_schema(catalogue.frame(query).schema).empty_table())
        columns = zip(empty.columns, empty.types, strict=True)
        rows = f"select {', '.join(f'null::{kind} as {name}' for name, kind in columns)} limit 0"
    if has_table(session, f"main.{model}"):
        session.execute(f"drop table main.{model}")
    session.execute(f"create or replace view main.{model} as {rows}")
