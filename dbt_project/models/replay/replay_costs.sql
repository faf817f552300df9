-- Built last, so that where it exists the decisions do too.
-- depends_on: {{ ref('replay_decisions') }}
select
    costs.* exclude (is_later),
    {{ as_time('plan.first_review') }} as first_review,
    now() as replayed_at
from ({{ policy_costs(ref('replay_reviews'), 'is_later') }}) as costs
cross join {{ ref('replay_plan') }} as plan
order by costs.policy
