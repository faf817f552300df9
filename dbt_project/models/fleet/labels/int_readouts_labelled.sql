{{ config(materialized='by_asset', tags=['distributed']) }}

with classes as (
    select * from {{ ref('classes') }}
),

timed as (
    select
        readouts.*,
        stretches.logged_from,
        stretches.logged_until,
        (readouts.ending = 'repair') is true as was_repaired,
        greatest(0, {{ to_six_decimals('coalesce(failed_at, observed_until) - readout_time') }})
            as time_left,
        -- With dates, a readout that may show the failure itself is no warning of it.
        settings.calendar_seconds is not null
        and (readouts.readout_time > readouts.failed_at - 5e-7) is true as is_too_late
    from {{ ref('int_readouts_indexed') }} as readouts
    cross join {{ ref('settings') }} as settings
    left join {{ ref('int_log_stretches') }} as stretches
        on
            stretches.has_readouts
            and readouts.readout_time between stretches.logged_from and stretches.logged_until
    where {{ is_touched() }}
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
