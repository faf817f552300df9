-- Research question 1: how well can models predict failures when mistakes are priced?
with costs as (
    select * from {{ ref('model_costs') }}
),

constant as (
    select
        split,
        min(total_cost) as total_cost
    from costs
    where model like 'always%'
    group by split
),

caught as (
    select
        model,
        split,
        sum(assets) filter (where predicted_class > 0) / nullif(sum(assets), 0) as failures_flagged
    from {{ ref('confusion_matrix') }}
    where actual_class > 0
    group by model, split
)

select
    costs.split,
    costs.model,
    costs.protocol,
    costs.accuracy,
    costs.macro_f1,
    caught.failures_flagged,
    costs.total_cost,
    1 - costs.total_cost / nullif(constant.total_cost, 0) as saving_over_constant_policy
from costs
inner join constant on costs.split = constant.split
left join caught on costs.model = caught.model and costs.split = caught.split
order by costs.split, costs.total_cost
