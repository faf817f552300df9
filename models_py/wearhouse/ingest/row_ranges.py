"""Which load holds each stored row, so that a row that is sent again is stored only once.

A row is stored under the copy that first brought it. A later load that resends it, or a rewrite
that omits it, records only a range of row addresses. The latest load to mention a row decides, so
taking a load out undoes all that it did.
"""

import pyarrow as pa

from wearhouse.ingest.ledger import Load
from wearhouse.ingest.store import ADDRESS, ROWS_PER_COPY, Store

_RANGES = """
insert into store.row_ranges
with places as (
    select copy_id, file_row, {address} as address, row_number() over (order by address) as place
    from ({rows})
),
runs as (
    select *, place - row_number() over (partition by by_copy order by place) as run
    from {marked} join places using (copy_id, file_row)
)
select by_copy, $role, min(address), max(address), $is_omitted from runs group by by_copy, run
"""
_HOLDERS = """
with ranges as (
    select * from (
        select * exclude (role) from store.row_ranges where role = '{role}'
        -- A load that is read again can resend the rows of a later one, which keeps them.
        union all select copy_id, {address}, {address} + {rows_per_copy} - 1, false
        from (select copy_id, 0 as file_row from {loads})
    ) join {loads} using (copy_id)
),
edges as (
    select first_address as edge from ranges union select last_address + 1 from ranges
),
stretches as (
    select edge, arg_max(if(is_omitted, 0, copy_id), load_id) as held_by
    from edges left join ranges on edge between first_address and last_address group by edge
)
select copy_id, file_row, held_by
from (select copy_id, file_row, {address} as address from ({rows}))
asof join stretches on address >= edge
where held_by <> copy_id
"""


def record_ranges(store: Store, role: str, marked: str, *, is_omitted: bool) -> None:
    """Record that loads resend or omit rows. The table `marked` has by_copy, copy_id, file_row."""
    query = _RANGES.format(address=ADDRESS, rows=store.rows(role), marked=marked)
    store.session.execute(query, {"role": role, "is_omitted": is_omitted})


def holders(store: Store, role: str, loads: list[Load]) -> pa.Table | None:
    """Return the stored rows that a later one of `loads` resends or omits, or None.

    `held_by` is the copy of the latest to resend the row, or 0 if a later rewrite omits it.
    """
    session = store.session
    if not session.execute("from store.row_ranges where role = ? limit 1", [role]).fetchall():
        return None
    query = _HOLDERS.format(
        loads="(select unnest($copies::int[]) as copy_id, unnest($loads::int[]) as load_id)",
        role=role,
        rows_per_copy=ROWS_PER_COPY,
        address=ADDRESS,
        rows=store.rows(role),
    )
    named = {"copies": [x.copy_id for x in loads], "loads": [x.load_id for x in loads]}
    return session.sql(query, params=named).to_arrow_table() or None
