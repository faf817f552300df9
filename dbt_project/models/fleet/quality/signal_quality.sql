with signals as (
    select * from {{ ref('stg_input_columns') }}
    where kind in ('counter', 'gauge')
),

profiles as not materialized (
    select * from {{ ref('int_signal_profiles') }}
),

cells as (
    select
        readouts,
        generate_subscripts(cells_count, 1) as number,
        unnest(cells_count) as cells_count,
        unnest(cells_min) as cells_min,
        unnest(cells_max) as cells_max,
        unnest(cells_sum) as cells_sum
    from profiles
),

totals as (
    select
        number,
        sum(readouts) as readouts,
        sum(cells_count) as known_cells,
        count(*) filter (where cells_count = 0) as assets_without,
        min(cells_min) as minimum,
        max(cells_max) as maximum,
        sum(cells_sum) / sum(cells_count) as mean
    from cells
    group by number
),

steps as (
    select
        unnest({{ list_of('integer', counter_numbers()) }}) as number,
        unnest(steps) as steps,
        unnest(falls) as falls
    from profiles
),

falls as (
    select
        number,
        sum(steps) as steps,
        sum(falls) as falls
    from steps
    group by number
)

select
    signals.name as signal,
    signals.kind,
    (totals.readouts - totals.known_cells + coalesce(filled.cells, 0))
    / totals.readouts as missing_share,
    coalesce(filled.cells, 0) as filled_cells,
    totals.assets_without,
    cast(falls.falls as bigint) as counter_falls,
    falls.falls / nullif(falls.steps, 0) as fall_share,
    totals.minimum,
    {{ repeatable('totals.mean') }} as mean,
    totals.maximum
from signals
inner join totals on signals.number = totals.number
left join falls on signals.number = falls.number
left join {{ ref('int_filled_cells') }} as filled on signals.number = filled.number
order by signals.position
