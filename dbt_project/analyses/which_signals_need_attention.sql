-- Which signals does the model lean on, and are they complete and still as it learned them?
with importance as (
    select
        signal,
        sum(risk_share) as risk_share
    from {{ ref('feature_importance') }}
    group by signal
),

drift as (
    select
        signal,
        arg_max(shift, abs(shift)) as largest_shift
    from {{ ref('signal_shift') }}
    group by signal
),

quality as (
    select * from {{ ref('signal_quality') }}
)

select
    quality.signal,
    coalesce(importance.risk_share, 0) as share_of_risk,
    quality.missing_share,
    quality.assets_without,
    quality.counter_falls,
    drift.largest_shift
from quality
left join importance using (signal)
left join drift using (signal)
order by share_of_risk desc, quality.signal asc
