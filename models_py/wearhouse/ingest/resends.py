"""Keep only what is new of a delivery: rows that the store has already become references."""

from wearhouse.helpers.tables import transaction
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.row_ranges import record_ranges
from wearhouse.ingest.store import TIMES, Store

_OVERLAPS = """
create or replace temp table overlap as
select {key} from ({rows}) where copy_id in (select unnest($stored::integer[]))
group by all having min(copy_id) < max(copy_id) and max(copy_id) >= $first_new
"""
_EQUAL_ROWS = """
create or replace temp table equal_rows as
select copy_id, file_row, asset_id, digest,
    min(copy_id) over (partition by asset_id, digest) as first_copy
from (
    select copy_id, file_row, asset_id,
        hash(*columns(lambda name: name not in ('copy_id', 'file_row', 'row_hash'))) as digest
    from (select * from ({rows}) semi join overlap using ({key}))
    where copy_id in (select unnest($stored::integer[]))
)
"""


def drop_resent_rows(store: Store, stored: list[Load], new: list[Load]) -> None:
    """Replace the rows of the `new` loads that are stored already by references to those.

    Both lists are of one setting, and `stored` includes `new`.
    """
    role, session = new[0].role, store.session
    if len(stored) < 2 or role == "snapshots":
        return
    parts = {
        "rows": store.rows(role),
        "key": ", ".join(filter(None, ["asset_id", TIMES.get(role)])),
    }
    copies = {"stored": [load.copy_id for load in stored]}
    first_new = min(load.copy_id or 0 for load in new)
    session.execute(_OVERLAPS.format(**parts), copies | {"first_new": first_new})
    if not session.sql("from overlap limit 1").fetchall():
        return
    session.execute(_EQUAL_ROWS.format(**parts), copies)
    resent = f"(from equal_rows where copy_id > first_copy and copy_id >= {first_new})"
    originals = (
        "(select distinct resent.copy_id as by_copy, original.copy_id, original.file_row "
        f"from {resent} as resent join equal_rows as original using (asset_id, digest) "
        "where original.copy_id = original.first_copy)"
    )
    with transaction(session):
        store.drop_rows(role, resent)
        record_ranges(store, role, originals, is_omitted=False)
    counts = dict(session.sql(f"select copy_id, count(*) from {resent} group by 1").fetchall())
    for load in new:
        load.resent_rows = counts.get(load.copy_id, 0)
    session.execute("drop table overlap; drop table equal_rows")
