with limits as (
    {{ best_limits(ref('ml_candidate'), 'is_rival') }}
),

decided as (
    {{ decided_reviews(ref('ml_candidate'), 'limits', 'is_rival') }}
),

reserved as (
    select * from decided
    where fold = 1
)

select
    is_rival,
    cost_rate as cost
from ({{ policy_costs('reserved', 'is_rival') }})
where policy = 'model' and cost_rate is not null
