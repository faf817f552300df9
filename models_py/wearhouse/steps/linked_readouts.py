"""Publish readouts too many to copy as a view on the files that Spark wrote."""

from wearhouse.helpers.tables import definition_of
from wearhouse.ingest.store import Store
from wearhouse.steps.spark_files import DECUMULATED, current_rows, files_of, reading

MOST_CELLS_TO_COPY = 50_000_000


def are_too_many_to_copy(store: Store) -> bool:
    """Return whether copying the readouts would take too long on the driver."""
    ((rows,),) = store.session.sql("select coalesce(sum(readouts), 0) from int_assets").fetchall()
    return rows * len(store.session.table("readouts").columns) > MOST_CELLS_TO_COPY


def link_readouts(store: Store) -> None:
    """Create `readouts` in the attached `draft` as a view on Spark's files."""
    session = store.session
    # Without the mart's `order by`, which would sort them all for each query.
    columns = definition_of(session, "readouts").rpartition(" FROM ")[0]
    rows = reading(files_of(store, DECUMULATED), "select * from spark_files.current_rows")
    session.execute(
        "create schema draft.spark_files; "
        f"create table draft.spark_files.current_rows as {current_rows(DECUMULATED)}; "
        "comment on table draft.spark_files.current_rows is 'One row for each asset.'; "
        "comment on column draft.spark_files.current_rows.asset_id is 'The asset''s id.'; "
        "comment on column draft.spark_files.current_rows.batch is "
        "'The write that holds the rows that `readouts` shows of it.'; "
        f"create view draft.readouts as {columns} from ({rows})"
    )
