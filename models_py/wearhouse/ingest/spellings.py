"""Match ids that have lost their leading zeros or changed their letter case to their assets."""

import pyarrow as pa

from wearhouse.ingest.store import TABLES, Store

_SPELLINGS = r"""
create or replace temp table spellings as
select coalesce(split, 'train') as split, asset_id as spelling,
    lower(regexp_replace(asset_id, '^0+(\d+)$', '\1')) as bare,
    min(load_id) filter (role = 'readouts') as first_load, arg_min(file, load_id) as file
from ({named}) join raw.loads using (copy_id) group by split, asset_id
qualify count(*) over (partition by coalesce(split, 'train'), bare) > 1
"""
# Two spellings that report side by side are two assets, unless one resends the other's readout or
# takes its place in a rewrite.
_VARIANTS = """
with named as (
    select split, spelling, bare, min(first_load) as first_load, min(file) as file,
        first(spelling) over by_arrival as asset_id, first(min(first_load)) over by_arrival as since
    from spellings group by split, spelling, bare
    window by_arrival as (
        partition by split, bare order by min(first_load), length(spelling) desc, spelling
    )
),
variants as (from named where spelling <> asset_id and since is not null),
readouts as (
    select split, asset_id as id, copy_id, file, readout_time, row_hash
    from ({readouts}) join raw.loads using (copy_id)
    where asset_id in (select spelling from spellings)
),
spans as (
    select split, id, copy_id, file, min(readout_time) as first_time, max(readout_time) as last_time
    from readouts group by all
),
side_by_side as (
    select variants.split, spelling from variants
    join spans as own on (variants.split, spelling) = (own.split, own.id)
    join spans as other on (variants.split, asset_id) = (other.split, other.id)
    where own.first_time <= other.last_time and other.first_time <= own.last_time
        and (own.file <> other.file or own.copy_id = other.copy_id)
    except
    select variants.split, spelling from variants
    join readouts as own on variants.split = own.split and spelling = own.id
    join readouts as other on variants.split = other.split and asset_id = other.id
        and own.readout_time = other.readout_time and own.row_hash = other.row_hash
)
select split, spelling, asset_id, variants.file,
    (split, spelling) not in (select (split, spelling) from side_by_side) as is_same_asset
from variants order by all
"""
_SCHEMA = pa.schema(
    dict.fromkeys(("split", "spelling", "asset_id", "file"), pa.string())
    | {"is_same_asset": pa.bool_()}
)


def find_spellings(store: Store) -> pa.Table:
    """Find the ids that differ from an earlier asset's only in leading zeros or case."""
    session = store.session
    named = (f"select distinct copy_id, asset_id from ({store.rows(role)})" for role in TABLES)
    session.execute(_SPELLINGS.format(named=" union all ".join(named)))
    if not session.sql("from spellings limit 1").fetchall():
        return _SCHEMA.empty_table()
    return session.sql(_VARIANTS.format(readouts=store.rows("readouts"))).to_arrow_table()
