-- Which assets do we call in, how soon, and why?
select
    priority,
    asset_id,
    call_in,
    due_by,
    failure_risk,
    expected_saving,
    remaining_life,
    reasons
from {{ ref('work_list') }}
where is_within_capacity
order by priority
