with risks as (
    select
        classes.up_to as horizon,
        moments.share_of_asset,
        list_sum(moments.probabilities[classes.class + 1:]) as risk,
        if(moments.actual_class >= classes.class, 1, 0) as was_repaired_within
    from {{ ref('int_held_out_decisions') }} as moments
    inner join {{ ref('classes') }} as classes on classes.class > 0
    where moments.actual_class is not null and moments.share_of_asset > 0
),

-- Narrow where decisions are made, since a miss costs many times a false alarm.
edges as (
    select unnest([0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8]::double[]) as risk_from
)

select
    risks.horizon,
    edges.risk_from,
    count(*) as readouts,
    {{ repeatable('weighted_avg(risks.risk, risks.share_of_asset)') }} as predicted_risk,
    {{ repeatable('weighted_avg(risks.was_repaired_within, risks.share_of_asset)') }}
        as observed_share
from risks
asof inner join edges on risks.risk >= edges.risk_from
group by risks.horizon, edges.risk_from
order by risks.horizon, edges.risk_from
