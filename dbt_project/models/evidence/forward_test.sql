with stretch as (
    select min(reviewed_at) as first_review from {{ ref('ml_review_scores') }}
    where is_later
)

select
    costs.* exclude (is_later),
    {{ as_time('stretch.first_review') }} as first_review
from {{ ref('int_policy_costs') }} as costs
cross join stretch
where costs.is_later
order by costs.policy
