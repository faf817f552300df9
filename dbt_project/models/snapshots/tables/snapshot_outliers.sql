with fences as (
    select
        described.variable,
        described.position,
        described.name,
        summary.lower_quartile
        - 1.5 * (summary.upper_quartile - summary.lower_quartile) as lower_fence,
        summary.upper_quartile
        + 1.5 * (summary.upper_quartile - summary.lower_quartile) as upper_fence
    from {{ ref('snapshot_statistics') }} as summary
    inner join {{ ref('snapshot_columns') }} as described on summary.name = described.name
    where described.role <> 'target'
)

select
    fences.name,
    fences.lower_fence,
    fences.upper_fence,
    min(cells.value) filter (where cells.value >= fences.lower_fence) as lower_whisker,
    max(cells.value) filter (where cells.value <= fences.upper_fence) as upper_whisker,
    count(*) filter (where cells.value < fences.lower_fence) as outliers_below,
    count(*) filter (where cells.value > fences.upper_fence) as outliers_above
from fences
inner join {{ ref('int_snapshot_values') }} as cells on fences.variable = cells.variable
group by fences.position, fences.name, fences.lower_fence, fences.upper_fence
order by fences.position
