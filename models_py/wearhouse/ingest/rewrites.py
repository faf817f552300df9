"""Find the earlier rows that a rewritten file corrects by leaving them out.

A rewrite covers its own assets, over the stretch of time in which its rows most outweigh those
that it would remove, and not before the first that it resends or corrects. So a stray old
date or a late entry in a rolling export does not stretch it over the history.
"""

import json
from collections import defaultdict

import pyarrow as pa

from wearhouse.ingest.formats.names import listed
from wearhouse.ingest.ledger import Load
from wearhouse.ingest.row_ranges import holders, record_ranges
from wearhouse.ingest.store import TIMES, Store

# Nothing else covers the deletion of a file's last row, or of an asset's only one.
_MOST_LOOSE_ENDS = 2
_OMITTED = """
create or replace temp table omitted as
with versions as (
    select rewrite as by_copy, copy_id, file_row, asset_id, {time} as time,
        version = rewrite as is_new
    from {held} join rewrites on version = {holder} where time is not null
),
new as (from versions where is_new),
dropped as (
    select *, (by_copy, asset_id) in (select (by_copy, asset_id) from new) as is_own_asset
    from (from versions where not is_new) {unless_corrected}
),
-- A row sent outweighs a row dropped, so that new times for all rows replace the old ones.
sums as (
    select by_copy, time, sum(weight) as own,
        sum(own) over (partition by by_copy order by time) as after
    from (
        select by_copy, time, 3 as weight from new
        union all select by_copy, time, -2 from dropped where is_own_asset or {is_a_log}
    )
    group by by_copy, time
),
gains as (
    select by_copy, time as last_time, after - min(after - own) over earlier as gain,
        arg_min(time, (after - own, -time)) over earlier as first_time
    from sums window earlier as (partition by by_copy order by time)
),
stretches as (
    from gains qualify row_number() over (partition by by_copy order by gain desc, last_time) = 1
),
starts as (
    select by_copy, min(time) as start, min(time) filter (is_known) as first_known,
        count_if(is_known) as known
    from (
        select *, (by_copy, asset_id, time) in (
            select (by_copy, asset_id, time) from versions where copy_id <> by_copy
        ) as is_known
        from new
    )
    group by by_copy
),
judged as (
    select *, is_own_asset and time between greatest(first_time, first_known) and last_time
        as is_covered
    from dropped join stretches using (by_copy) join starts using (by_copy)
)
select by_copy, copy_id, file_row, asset_id from judged
qualify is_covered or (
    start = first_known
    and min(time) over (partition by by_copy) >= start
    and count_if(not is_covered) over (partition by by_copy) <= least(known, {loose_ends})
)
"""


def record_omissions(store: Store, loads: list[Load], new: list[Load]) -> None:
    """Record which earlier rows each rewritten file among the `new` loads takes out of use.

    `loads` are those of one setting whose rows count, and include `new`.
    """
    role, session = new[0].role, store.session
    if role not in TIMES or not len(rewrites := _versions_of_rewrites(loads, new)):
        return
    session.register("rewrites", rewrites)
    held, holder = f"({store.rows(role)})", "copy_id"
    if resent := holders(store, role, loads):
        session.register("holders", resent)
        held += " left join holders using (copy_id, file_row)"
        holder = "coalesce(held_by, copy_id)"
    # A corrected readout stays, for the cells that its correction leaves blank.
    unless_corrected = "anti join new using (by_copy, asset_id, time)" * (role == "readouts")
    session.execute(
        _OMITTED.format(
            time=TIMES[role],
            held=held,
            holder=holder,
            unless_corrected=unless_corrected,
            is_a_log=role != "readouts",
            loose_ends=_MOST_LOOSE_ENDS,
        )
    )
    found = session.sql(
        "select by_copy, count(*), list_sort(list(distinct asset_id)) from omitted group by 1"
    )
    counts = {copy: (count, listed(assets)) for copy, count, assets in found.fetchall()}
    if counts:
        record_ranges(store, role, "omitted", is_omitted=True)
    for load in new:
        load.omitted_rows, load.omitted_assets = counts.get(load.copy_id, (0, None))
    session.execute("drop table omitted; drop view rewrites; drop view if exists holders")


def _versions_of_rewrites(loads: list[Load], new: list[Load]) -> pa.Table:
    """Pair the copy of each rewrite with itself and with those of its file's earlier versions."""
    by_file = defaultdict(list)
    for load in loads:
        by_file[load.file].append(load)
    pairs = []
    for load in new:
        # In long form, a file says nothing of the signals that it lacks.
        signals = json.loads(load.columns).keys()
        earlier = [
            x
            for x in by_file[load.file]
            if x.load_id < load.load_id and json.loads(x.columns).keys() <= signals
        ]
        if earlier:
            pairs += [{"rewrite": load.copy_id, "version": x.copy_id} for x in (*earlier, load)]
    return pa.Table.from_pylist(pairs)
