with cells as not materialized (
    select * from {{ ref('int_snapshot_values') }}
),

summarised as (
    select
        variable,
        count(value) as known_cells,
        1 - count(value) / count(*) as missing_share,
        {{ repeatable('avg(value)') }} as mean,
        {{ repeatable('stddev_samp(value)') }} as standard_deviation,
        min(value) as minimum,
        quantile_cont(value, [0.25, 0.5, 0.75]) as quartiles,
        max(value) as maximum
    from cells
    group by variable
)

select
    described.name,
    described.role,
    summarised.known_cells,
    summarised.missing_share,
    summarised.mean,
    summarised.standard_deviation,
    summarised.minimum,
    summarised.quartiles[1] as lower_quartile,
    summarised.quartiles[2] as median,
    summarised.quartiles[3] as upper_quartile,
    summarised.maximum
from summarised
inner join {{ ref('snapshot_columns') }} as described on summarised.variable = described.variable
order by described.position
