with risks as (
    select
        classes.up_to as horizon,
        points.weight,
        list_sum(points.curve_probabilities[classes.class + 1:]) as risk,
        if(points.was_repaired and points.time_left <= classes.up_to, 1, 0) as was_repaired_within
    from {{ ref('ml_held_out_scores') }} as points
    inner join {{ ref('classes') }} as classes on classes.class > 0
    where points.was_repaired or points.time_left >= classes.up_to
),

-- Narrow where decisions are made, since a miss costs many times a false alarm.
edges as (
    select unnest([0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8]::double[]) as risk_from
)

select
    risks.horizon,
    edges.risk_from,
    count(*) as readouts,
    {{ repeatable('weighted_avg(risks.risk, risks.weight)') }} as predicted_risk,
    {{ repeatable('weighted_avg(risks.was_repaired_within, risks.weight)') }}
        as observed_share
from risks
asof inner join edges on risks.risk >= edges.risk_from
group by risks.horizon, edges.risk_from
order by risks.horizon, edges.risk_from
