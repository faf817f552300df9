"""Publish the readouts. They outweigh all other tables, so few changes patch the last copy."""

import shutil
from pathlib import Path

from wearhouse.helpers.digests import digest
from wearhouse.helpers.tables import has_table, transaction
from wearhouse.ingest.inputs import state_of
from wearhouse.steps.batches import asset_slices
from wearhouse.steps.cache_keys import code_digest
from wearhouse.steps.run import Run
from wearhouse.workspace import DBT_PROJECT, PACKAGE

# Deleted rows keep their room in the file, until it is next written whole.
_MOST_DEAD_SHARE = 0.1
_CHANGED = """
    select asset_id, last.readouts from meta.published_assets as last
    full join int_assets as now using (asset_id)
    where last.signature is distinct from now.signature
"""


class PublishedReadouts:
    """Copies the readouts into a draft of the results: all of them, or the changed assets'."""

    def __init__(self, run: Run) -> None:
        self._run, self._session, self._results = run, run.session, run.workspace.results
        self._dead_rows = self._dead_rows_after_a_patch()

    def start_draft(self, draft: Path) -> None:
        """Start the draft as a copy of the last results, if they can be patched."""
        if self._dead_rows is not None:
            shutil.copyfile(self._results, draft)

    def write(self) -> None:
        """Write the readouts into the attached `draft`, which is left with no other table."""
        session, changed = self._session, None
        if self._dead_rows is None:
            session.execute("create table draft.readouts as from readouts limit 0")
        else:
            self._drop_the_rest()
            session.execute(
                f"delete from draft.readouts where asset_id in (select asset_id from ({_CHANGED}))"
            )
            changed = session.sql(_CHANGED).to_arrow_table()["asset_id"].combine_chunks()
        assets, width = session.table("int_assets"), len(session.table("readouts").columns)
        for condition in asset_slices(self._run, assets, changed, width):
            only = "" if changed is None else f"and asset_id in (select asset_id from ({_CHANGED}))"
            session.execute(f"insert into draft.readouts from readouts where {condition} {only}")

    def remember(self) -> None:
        """Record what the results hold, once the draft has taken their place."""
        with transaction(self._session):
            self._session.execute(
                "create or replace table meta.published_assets as select asset_id, signature, "
                "readouts from int_assets"
            )
            self._session.execute(
                "create or replace table meta.published_file as select ? as key, ? as dead_rows",
                [self._key(), self._dead_rows or 0],
            )

    def _key(self) -> str:
        columns = self._session.table("readouts").columns
        code = code_digest(DBT_PROJECT / "models" / "fleet" / "marts", PACKAGE / "steps")
        return digest(state_of(self._results), columns, code)

    def _dead_rows_after_a_patch(self) -> int | None:
        """Return the deleted rows that a patch would leave, or None to write the file whole."""
        if not (self._results.exists() and has_table(self._session, "meta.published_file")):
            return None
        ((key, dead_rows, rows),) = self._session.sql(
            f"""
            select key, dead_rows + (select coalesce(sum(readouts), 0) from ({_CHANGED})),
                (select coalesce(sum(readouts), 0) from int_assets)
            from meta.published_file
            """
        ).fetchall()
        return dead_rows if dead_rows < _MOST_DEAD_SHARE * rows and key == self._key() else None

    def _drop_the_rest(self) -> None:
        statements = self._session.sql(
            """
            select format('drop table draft."{}"', table_name) from duckdb_tables()
            where database_name = 'draft' and table_name <> 'readouts'
            union
            select format('drop macro draft."{}"', replace(function_name, '"', '""'))
            from duckdb_functions() where database_name = 'draft'
            """
        ).fetchall()
        self._session.execute("; ".join(statement for (statement,) in statements))
