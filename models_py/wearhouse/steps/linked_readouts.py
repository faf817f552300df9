"""Publish readouts too many to copy as a view on the files that Spark wrote."""

from dataclasses import dataclass
from pathlib import Path

from wearhouse.helpers.tables import definition_of
from wearhouse.ingest.store import Store
from wearhouse.steps.spark_files import DECUMULATED, current_rows, files_of, reading

MOST_CELLS_TO_COPY = 50_000_000


def are_too_many_to_copy(store: Store) -> bool:
    ((rows,),) = store.session.sql("select coalesce(sum(readouts), 0) from int_assets").fetchall()
    return rows * len(store.session.table("readouts").columns) > MOST_CELLS_TO_COPY


@dataclass(frozen=True)
class LinkedReadouts:
    store: Store

    def start_draft(self, draft: Path) -> None:
        """Nothing of the last results is of use."""

    def write(self) -> None:
        session = self.store.session
        # Without the mart's `order by`, which would sort them all for each query.
        columns = definition_of(session, "readouts").rpartition(" FROM ")[0]
        rows = reading(files_of(self.store, DECUMULATED), "select * from spark_files.current_rows")
        session.execute(
            "create schema draft.spark_files; "
            f"create table draft.spark_files.current_rows as {current_rows(DECUMULATED)}; "
            "comment on table draft.spark_files.current_rows is 'One row for each asset.'; "
            "comment on column draft.spark_files.current_rows.asset_id is 'The asset''s id.'; "
            "comment on column draft.spark_files.current_rows.batch is "
            "'The write that holds the rows that `readouts` shows of it.'; "
            f"create view draft.readouts as {columns} from ({rows})"
        )

    def remember(self) -> None:
        """The next view is made anew."""
