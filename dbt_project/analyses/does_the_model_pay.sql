-- Does the deployed model cost less than calling in nothing, or everything, and is that sure?
select
    split,
    model,
    assets,
    total_cost,
    total_cost + saving as better_constant_cost,
    saving,
    saving_low,
    saving_high,
    saving_low > 0 and not was_fitted_on as is_shown_to_pay
from {{ ref('model_costs') }}
where is_deployed
order by split
