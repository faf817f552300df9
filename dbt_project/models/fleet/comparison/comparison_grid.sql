with counts as (
    select * from {{ ref('comparison_fold_counts') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

waiting_prices as (
    select
        actual_class,
        cost
    from prices
    where predicted_class = 0
),

folds as (
    select
        counts.protocol,
        counts.strategy,
        counts.algorithm,
        counts.grid_point,
        counts.parameters,
        counts.max_rows,
        counts.fold,
        any_value(counts.reason) as reason,
        any_value(counts.training_rows) as training_rows,
        any_value(counts.available_rows) as available_rows,
        sum(counts.assets * prices.cost) / sum(counts.assets) as cost,
        sum(counts.assets * waiting_prices.cost) / sum(counts.assets) as always_0
    from counts
    left join prices using (actual_class, predicted_class)
    left join waiting_prices using (actual_class)
    group by all
),

points as (
    select
        protocol,
        strategy,
        algorithm,
        grid_point,
        parameters,
        max_rows,
        max(training_rows) as training_rows,
        max(available_rows) as available_rows,
        first(reason order by reason nulls last) as reason,
        -- A mean over only the folds that could be fitted would not be comparable.
        count(reason) = 0 as has_every_fold,
        {{ repeatable('avg(cost)') }} as mean_cost,
        {{ repeatable('stddev_samp(cost)') }} as cost_spread,
        {{ repeatable('avg(always_0)') }} as always_0_cost
    from folds
    group by all
)

select
    * exclude (has_every_fold, mean_cost, cost_spread, always_0_cost),
    case when has_every_fold then mean_cost end as cv_cost_per_asset,
    case when has_every_fold then cost_spread end as cv_cost_spread,
    case when has_every_fold then always_0_cost end as always_0_cost_per_asset,
    has_every_fold and 1 = row_number() over (
        partition by protocol, strategy, algorithm
        order by has_every_fold desc, mean_cost asc, grid_point asc
    ) as is_best
from points
order by protocol, strategy, algorithm, grid_point
