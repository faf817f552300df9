with limits as (
    {{ best_limits(ref('ml_candidate'), 'is_champion') }}
),

decided as (
    {{ decided_reviews(ref('ml_candidate'), 'limits', 'is_champion') }}
),

reserved as (
    select * from decided
    where fold = 1
)

select
    is_champion,
    cost_rate as cost
from ({{ policy_costs('reserved', 'is_champion') }})
where policy = 'model' and cost_rate is not null
