with prices as (
    select * from {{ ref('cost_matrix') }}
),

points as (
    select
        *,
        if(capped_life between remaining_life_low and remaining_life_high, 1, 0) as is_covered
    from {{ ref('int_held_out_decisions') }}
    where share_of_asset > 0
),

-- The mean over an asset's readouts is what scoring it at a random cut costs, without the noise.
assets as (
    select
        points.asset_id,
        sum(points.share_of_asset) as weight,
        sum(points.share_of_asset * chosen.cost) as model,
        sum(points.share_of_asset * first_class.cost) as always_first,
        sum(points.share_of_asset * last_class.cost) as always_last
    from points
    inner join prices as chosen using (actual_class, predicted_class)
    inner join prices as first_class
        on points.actual_class = first_class.actual_class and first_class.predicted_class = 0
    inner join prices as last_class
        on
            points.actual_class = last_class.actual_class
            and last_class.predicted_class = len(points.probabilities) - 1
    group by points.asset_id
),

compared as (
    select
        *,
        if(sum(always_first) over () <= sum(always_last) over (), always_first, always_last)
            as constant
    from assets
),

costs as (
    select
        count(*) as assets,
        {{ repeatable('sum(model) / sum(weight)') }} as cost_per_asset,
        {{ repeatable('sum(constant) / sum(weight)') }} as constant_cost_per_asset,
        {{ repeatable('stddev_samp(constant - model) * sqrt(count(*)) / sum(weight)') }}
            as saving_standard_error
    from compared
),

lives as (
    select
        {{ repeatable('sqrt(weighted_avg((remaining_life - capped_life) ** 2, life_weight))') }}
            as remaining_life_rmse,
        {{ repeatable('weighted_avg(is_covered, life_weight)') }} as interval_coverage
    from points
)

select
    costs.*,
    -- One-sided, at 95%: a saving that luck could give is none.
    costs.constant_cost_per_asset - costs.cost_per_asset > 1.645 * costs.saving_standard_error
        as beats_constant_policy,
    lives.*
from costs
cross join lives
where costs.assets > 0
