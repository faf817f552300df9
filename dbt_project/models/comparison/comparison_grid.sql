with counts as (
    select * from {{ ref('comparison_fold_counts') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

constant_prices as (
    select
        actual_class,
        arg_min(cost, predicted_class) as always_first,
        arg_max(cost, predicted_class) as always_last
    from prices
    group by actual_class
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
        sum(counts.assets * constant_prices.always_first) / sum(counts.assets) as always_first,
        sum(counts.assets * constant_prices.always_last) / sum(counts.assets) as always_last
    from counts
    left join prices using (actual_class, predicted_class)
    left join constant_prices using (actual_class)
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
        {{ repeatable('least(avg(always_first), avg(always_last))') }} as constant_cost
    from folds
    group by all
)

select
    * exclude (has_every_fold, mean_cost, cost_spread, constant_cost),
    case when has_every_fold then mean_cost end as cv_cost_per_asset,
    case when has_every_fold then cost_spread end as cv_cost_spread,
    case when has_every_fold then constant_cost end as constant_cost_per_asset,
    has_every_fold and 1 = row_number() over (
        partition by protocol, strategy, algorithm
        order by has_every_fold desc, mean_cost asc, grid_point asc
    ) as is_best
from points
order by protocol, strategy, algorithm, grid_point
