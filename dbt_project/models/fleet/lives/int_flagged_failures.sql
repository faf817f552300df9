{{ config(tags=['distributed']) }}
-- depends_on: {{ ref('input_checks') }}

with readouts as {{ not_materialized() }} (
    select * from {{ ref('screened_readouts') }}
),

failed as (
    select asset_id from readouts
    where is_failure
),

flags as (
    select
        asset_id,
        readout_time,
        max_by(is_failure, load_id) as is_failure
    from readouts
    where asset_id in (select failed.asset_id from failed)
    group by asset_id, readout_time
),

-- A flag that stays up for several readouts is one failure, repaired at the last of them.
runs as (
    select
        *,
        count(if(is_failure, null, 1)) over (partition by asset_id order by readout_time) as run
    from flags
)

select
    asset_id,
    min(readout_time) as flagged_at,
    max(readout_time) as repaired_at
from runs
where is_failure
group by asset_id, run
