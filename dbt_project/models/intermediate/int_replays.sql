with readouts as (
    select * from {{ ref('int_held_out_decisions') }}
    where is_replayed
),

flagged as (
    select
        readouts.asset_id,
        readouts.life,
        readouts.readout_number,
        readouts.time_left,
        readouts.was_repaired,
        readouts.actual_class,
        unnest(['model', 'age_only', 'run_to_failure']) as policy,
        unnest([
            readouts.predicted_class > 0,
            coalesce(readouts.age >= age_policy.from_age, false),
            false
        ]) as is_flagged
    from readouts
    cross join {{ ref('int_age_policy') }} as age_policy
),

-- An alarm is an unbroken run of flagged readouts.
starts as (
    select
        *,
        is_flagged and not lag(is_flagged, 1, false) over history as starts_alarm
    from flagged
    window history as (partition by policy, asset_id, life order by readout_number)
)

select
    policy,
    asset_id,
    life,
    any_value(was_repaired) as was_repaired,
    max(time_left) filter (where is_flagged and actual_class > 0) as lead_time,
    count(*) filter (where starts_alarm and actual_class = 0) as false_alarms,
    coalesce(max(time_left) filter (where is_flagged), 0) as life_after_first_alarm
from starts
group by policy, asset_id, life
