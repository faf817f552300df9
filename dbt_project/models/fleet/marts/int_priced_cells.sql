with cells as (
    select * from {{ ref('confusion_matrix') }}
    where assets > 0
),

constant_totals as (
    select
        split,
        predicted_class,
        sum(cost order by actual_class) as cost
    from cells
    where starts_with(model, 'always_')
    group by split, predicted_class
),

best_constant as (
    select
        split,
        first(predicted_class order by cost, predicted_class) as predicted_class
    from constant_totals
    group by split
)

select
    cells.*,
    -- A stale model was priced on other labels or prices than the constant policies.
    if(cells.is_stale, null, cells.assets * prices.cost - cells.cost) as saving
from cells
inner join best_constant on cells.split = best_constant.split
left join {{ ref('cost_matrix') }} as prices
    on
        cells.actual_class = prices.actual_class
        and best_constant.predicted_class = prices.predicted_class
