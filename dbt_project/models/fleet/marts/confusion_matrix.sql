with counted as (
    select
        model,
        split,
        actual_class,
        predicted_class,
        protocol,
        is_stale,
        count(*) as assets,
        count(*) * any_value(cost) as cost
    from {{ ref('predictions') }}
    group by all
),

empty_cells as (
    select distinct
        counted.model,
        counted.split,
        prices.actual_class,
        prices.predicted_class,
        counted.protocol,
        counted.is_stale,
        0 as assets,
        0 as cost
    from counted
    cross join {{ ref('cost_matrix') }} as prices
),

cells as (
    select * from counted
    union all
    select * from empty_cells
)

select
    model,
    split,
    actual_class,
    predicted_class,
    max(assets) as assets,
    max(cost) as cost,
    protocol,
    is_stale
from cells
group by all
order by all
