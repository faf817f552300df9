{{ config(materialized='by_asset', tags=['distributed']) }}

with readouts as (
    select
        asset_id,
        readout_time
    from {{ readouts_in_use() }}
    where {{ is_touched() }}
),

in_lives as (
    select
        readouts.asset_id,
        lives.split,
        readouts.readout_time,
        lives.began_at,
        lives.ended_by,
        lives.ending,
        lives.observed_until,
        lives.failed_at,
        row_number() over history as readout_number,
        min(readouts.readout_time) over history as first_time
    from readouts
    {{ join_next(ref('int_lives'), 'lives', 'ended_by', 'readouts', 'readout_time') }}
    window history as (partition by readouts.asset_id order by readouts.readout_time)
)

select
    in_lives.asset_id,
    in_lives.split,
    in_lives.readout_time,
    in_lives.ending,
    in_lives.observed_until,
    in_lives.failed_at,
    cast(in_lives.readout_number as bigint) as readout_number,
    cast(dense_rank() over by_life as bigint) as life,
    cast(row_number() over in_life as bigint) as number_in_life,
    -- A time that is a plain number is the age in the first life. A date says nothing of age.
    {{ to_six_decimals(
        'readout_time - coalesce(began_at, if(calendar_seconds is null, 0, first_time))'
    ) }} as age
from in_lives
cross join {{ ref('settings') }}
window
    by_life as (partition by in_lives.asset_id order by in_lives.ended_by),
    in_life as (partition by in_lives.asset_id, in_lives.ended_by order by in_lives.readout_time)
