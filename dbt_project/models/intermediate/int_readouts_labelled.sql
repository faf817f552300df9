{{ config(materialized='by_asset', tags=['distributed']) }}

with readouts as (
    select
        asset_id,
        readout_time
    from {{ readouts_in_use() }}
    where {{ is_touched() }}
),

classes as (
    select * from {{ ref('classes') }}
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
),

timed as (
    select
        in_lives.asset_id,
        in_lives.split,
        in_lives.readout_time,
        in_lives.ending,
        (in_lives.ending = 'repair') is true as was_repaired,
        in_lives.observed_until,
        in_lives.failed_at,
        reaches.logged_from,
        reaches.logged_until,
        cast(in_lives.readout_number as bigint) as readout_number,
        cast(dense_rank() over by_life as bigint) as life,
        cast(row_number() over in_life as bigint) as number_in_life,
        -- A time that is a plain number is the age in the first life. A date says nothing of age.
        {{ to_six_decimals(
            'readout_time - coalesce(began_at, if(calendar_seconds is null, 0, first_time))'
        ) }} as age,
        greatest(0, {{ to_six_decimals('coalesce(failed_at, observed_until) - readout_time') }})
            as time_left,
        -- With dates, a readout that may show the failure itself is no warning of it.
        settings.calendar_seconds is not null
        and (in_lives.readout_time > in_lives.failed_at - 5e-7) is true as is_too_late
    from in_lives
    cross join {{ ref('settings') }} as settings
    left join {{ ref('int_log_reaches') }} as reaches
        on in_lives.readout_time between reaches.logged_from and reaches.logged_until
    window
        by_life as (partition by in_lives.asset_id order by in_lives.ended_by),
        in_life as (
            partition by in_lives.asset_id, in_lives.ended_by order by in_lives.readout_time
        )
),

longest as (
    select max(up_to) as horizon from classes
    where class > 0
)

select
    timed.*,
    case
        when timed.is_too_late or timed.logged_until is null then null
        when timed.was_repaired and timed.failed_at <= timed.logged_until then classes.class
        when least(timed.time_left, timed.logged_until - timed.readout_time) >= longest.horizon
            then 0
    end as actual_class
from timed
cross join longest
left join classes on timed.time_left > classes.more_than and timed.time_left <= classes.up_to
