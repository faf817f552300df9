with classes as (
    select * from {{ ref('classes') }}
),

timed as (
    select
        asset_id,
        split,
        readout_time,
        was_repaired,
        row_number() over (partition by asset_id order by readout_time) as readout_number,
        -- In floating point, 64.4 - 16.4 is a little over 48.
        round(observed_until - readout_time, 6) as time_left
    from {{ ref('int_readouts_merged') }}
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
