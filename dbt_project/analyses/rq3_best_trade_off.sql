-- Research question 3: which models does no other beat on both cost and macro F1?
with costs as (
    select * from {{ ref('model_costs') }}
)

select
    costs.split,
    costs.model,
    costs.protocol,
    costs.cost_per_asset,
    costs.macro_f1,
    costs.accuracy
from costs
where
    not exists (
        select 1 from costs as rivals
        where
            rivals.split = costs.split
            and rivals.total_cost <= costs.total_cost
            and rivals.macro_f1 >= costs.macro_f1
            and (rivals.total_cost < costs.total_cost or rivals.macro_f1 > costs.macro_f1)
    )
order by costs.split, costs.cost_per_asset
