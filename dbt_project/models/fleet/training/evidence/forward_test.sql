with costs as (
    select * exclude (is_later) from {{ ref('int_policy_costs') }}
    where is_later
),

stretch as (
    select min(reviewed_at) as first_review from {{ ref('ml_review_scores') }}
    where is_later
)

select
    costs.*,
    {{ as_time('stretch.first_review') }} as first_review
from costs
cross join stretch
order by costs.policy
