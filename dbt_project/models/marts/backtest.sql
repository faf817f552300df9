select
    replays.policy,
    count(*) as assets,
    count(*) filter (where replays.was_repaired) as failures,
    count(replays.lead_time) as failures_caught,
    median(replays.lead_time) as median_lead_time,
    sum(replays.false_alarms) / count(*) as false_alarms_per_asset,
    {{ repeatable('avg(replays.life_after_first_alarm)') }} as life_thrown_away_per_asset,
    if(replays.policy = 'age_only', any_value(age_policy.from_age), null) as from_age
from {{ ref('int_replays') }} as replays
cross join {{ ref('int_age_policy') }} as age_policy
group by replays.policy
order by replays.policy
