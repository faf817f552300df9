-- What cross-validation promised and what the test set gave, as shares of the better constant
-- policy's cost on the same assets. Set `protocol: both` to see the two protocols side by side.
with costs as (
    select * from {{ ref('model_costs') }}
    where split = 'test'
),

constant as (
    select min(total_cost) as total_cost from costs
    where model like 'always%'
)

select
    models.strategy,
    models.protocol,
    round(avg(models.cv_cost_per_asset / models.constant_cost_per_asset), 2) as cross_validated,
    round(avg(costs.total_cost / constant.total_cost), 2) as tested
from {{ ref('comparison_models') }} as models
inner join costs
    on
        models.protocol = costs.protocol
        and ends_with(costs.model, models.strategy || '/' || models.algorithm)
cross join constant
where models.parameters is not null
group by models.strategy, models.protocol
order by models.strategy, models.protocol
