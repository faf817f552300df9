with cells as (
    select * from {{ ref('confusion_matrix') }}
),

deployed as (
    select deploy as model from {{ ref('settings') }}
),

intervals as (
    select
        model,
        split,
        quantile_cont(cost, [0.025, 0.975]) as cost,
        quantile_cont(saving, [0.025, 0.975]) as saving
    from {{ ref('ml_cost_resamples') }}
    group by model, split
),

savings as (
    select
        model,
        split,
        sum(saving order by actual_class, predicted_class) as saving
    from {{ ref('int_priced_cells') }}
    group by model, split
),

with_margins as (
    select
        *,
        sum(assets) over (partition by model, split, actual_class) as actual_assets,
        sum(assets) over (partition by model, split, predicted_class) as predicted_assets,
        actual_class = predicted_class as is_right
    from cells
),

totals as (
    select
        model,
        split,
        protocol,
        is_stale,
        cast(sum(assets) as bigint) as assets,
        sum(cost order by actual_class, predicted_class) as total_cost,
        sum(assets) filter (where is_right) / sum(assets) as accuracy,
        -- As in scikit-learn, a class that neither occurs nor is predicted does not count.
        avg(2 * assets / nullif(actual_assets + predicted_assets, 0) order by actual_class)
        filter (where is_right) as macro_f1
    from with_margins
    group by all
)

select
    totals.model,
    totals.split,
    deployed.model is not null as is_deployed,
    totals.assets,
    totals.total_cost,
    totals.total_cost / totals.assets as cost_per_asset,
    intervals.cost[1] as cost_low,
    intervals.cost[2] as cost_high,
    savings.saving,
    intervals.saving[1] as saving_low,
    intervals.saving[2] as saving_high,
    totals.accuracy,
    totals.macro_f1,
    totals.model = 'hazard' and totals.split = 'validation'
    and (select count(stored.prior) from {{ ref('ml_model') }} as stored) > 0
        as was_fitted_on,
    totals.protocol,
    totals.is_stale
from totals
inner join intervals on totals.model = intervals.model and totals.split = intervals.split
inner join savings on totals.model = savings.model and totals.split = savings.split
left join deployed on totals.model = deployed.model
order by totals.split, totals.total_cost, totals.model
