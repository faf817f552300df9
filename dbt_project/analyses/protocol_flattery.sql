-- What cross-validation promised and what the test set gave, as shares of the cost of calling in
-- nothing on the same assets. Set `protocol: both` to see the two protocols side by side.
with costs as (
    select * from {{ ref('model_costs') }}
    where split = 'test'
),

waiting as (
    select total_cost from costs
    where model = 'always_0'
)

select
    models.strategy,
    models.protocol,
    round(avg(models.cv_cost_per_asset / models.always_0_cost_per_asset), 2) as cross_validated,
    round(avg(costs.total_cost / waiting.total_cost), 2) as tested
from {{ ref('comparison_models') }} as models
inner join costs
    on
        models.protocol = costs.protocol
        and ends_with(costs.model, models.strategy || '/' || models.algorithm)
cross join waiting
where models.parameters is not null
group by models.strategy, models.protocol
order by models.strategy, models.protocol
