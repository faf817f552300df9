-- Built last, so that where it exists the decisions do too.
-- depends_on: {{ ref('replay_decisions') }}
with costs as (
    select * exclude (is_later) from ({{ policy_costs(ref('replay_reviews'), 'is_later') }})
)

select
    costs.*,
    {{ as_time('plan.first_review') }} as first_review,
    now() as replayed_at
from costs
cross join {{ ref('replay_plan') }} as plan
order by costs.policy
