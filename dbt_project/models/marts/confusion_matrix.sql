with counted as (
    select
        model,
        split,
        actual_class,
        predicted_class,
        count(*) as assets
    from {{ ref('predictions') }}
    group by all
),

evaluated as (
    select distinct
        model,
        split
    from counted
),

cells as (
    select
        evaluated.model,
        evaluated.split,
        prices.*
    from evaluated
    cross join {{ ref('cost_matrix') }} as prices
)

select
    cells.model,
    cells.split,
    cells.actual_class,
    cells.predicted_class,
    coalesce(counted.assets, 0) as assets,
    coalesce(counted.assets, 0) * cells.cost as cost
from cells
left join counted using (model, split, actual_class, predicted_class)
order by all
