{{ config(materialized='by_asset') }}

with readouts as (
    select
        asset_id,
        readout_time
    from {{ readouts_in_use() }}
    where {{ is_touched() }}
),

ends as (
    select * from {{ ref('int_life_ends') }}
    where {{ is_touched() }}
),

classes as (
    select * from {{ ref('classes') }}
),

timed as (
    select
        readouts.asset_id,
        histories.split,
        readouts.readout_time,
        next_end.ending,
        (next_end.ending = 'repair') is true as was_repaired,
        coalesce(next_end.ended_at, histories.last_seen) as observed_until,
        row_number() over history as readout_number,
        dense_rank() over (partition by readouts.asset_id order by last_end.ended_at nulls first)
            as life,
        row_number() over (
            partition by readouts.asset_id, last_end.ended_at order by readouts.readout_time
        ) as number_in_life,
        -- A time that is a plain number is the age in the first life. A date says nothing of age.
        round(readouts.readout_time - coalesce(
            last_end.ended_at,
            if(settings.calendar_seconds is null, 0, first(readouts.readout_time) over history)
        ), 6) as age,
        -- In floating point, 64.4 - 16.4 is a little over 48.
        greatest(0, round(
            coalesce(next_end.ended_at, histories.last_seen) - readouts.readout_time, 6
        )) as time_left
    from readouts
    asof left join ends as next_end
        on readouts.asset_id = next_end.asset_id and readouts.readout_time <= next_end.ended_by
    asof left join ends as last_end
        on readouts.asset_id = last_end.asset_id and readouts.readout_time > last_end.ended_by
    inner join {{ ref('int_asset_histories') }} as histories
        on readouts.asset_id = histories.asset_id
    cross join {{ ref('settings') }} as settings
    window history as (partition by readouts.asset_id order by readouts.readout_time)
),

longest as (
    select max(up_to) as horizon from classes
    where class > 0
)

select
    timed.*,
    case
        when timed.was_repaired then classes.class
        when timed.time_left >= longest.horizon then 0
    end as actual_class
from timed
cross join longest
left join classes on timed.time_left > classes.more_than and timed.time_left <= classes.up_to
