-- Research question 2: which imbalance strategy is best, over the models that ran under them all?
with costs as (
    select
        costs.split,
        models.protocol,
        models.strategy,
        models.algorithm,
        costs.cost_per_asset,
        costs.accuracy,
        costs.macro_f1
    from {{ ref('comparison_models') }} as models
    inner join {{ ref('model_costs') }} as costs
        on
            models.protocol = costs.protocol
            and ends_with(costs.model, models.strategy || '/' || models.algorithm)
    where models.parameters is not null
),

like_for_like as (
    select
        *,
        cost_per_asset = min(cost_per_asset) over same_algorithm as is_cheapest
    from costs
    window same_algorithm as (partition by split, protocol, algorithm)
    qualify count(*) over same_algorithm = count(distinct strategy) over ()
)

select
    split,
    protocol,
    strategy,
    count(*) as models,
    count_if(is_cheapest) as times_cheapest,
    avg(cost_per_asset) as mean_cost_per_asset,
    avg(accuracy) as mean_accuracy,
    avg(macro_f1) as mean_macro_f1
from like_for_like
group by split, protocol, strategy
order by split, protocol, mean_cost_per_asset
