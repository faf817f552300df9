select
    targets.variable,
    targets.name || coalesce('=' || categories.category, '') as target,
    coalesce(categories.code, 1) as code
from {{ ref('snapshot_columns') }} as targets
left join {{ ref('stg_snapshot_categories') }} as categories
    on not targets.is_number and targets.position = categories.position
where targets.role = 'target'
