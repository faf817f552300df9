{% set signals = signal_numbers() %}
{% set counters = counter_numbers() %}

with readouts as not materialized (
    select * from {{ ref('int_counters_decumulated') }}
),

signals as (
    select * from {{ ref('stg_input_columns') }}
    where kind in ('counter', 'gauge')
),

-- Only a few numbers of each asset leave the wide table, which is scanned once.
by_asset as (
    select
        count(*) as readouts,
        unnest(cast({{ signals }} as integer[])) as number,
        {% for statistic in ['count', 'min', 'max', 'sum'] %}
            unnest(cast([
                {% for number in signals %}
                    {{ statistic }}(signal_{{ number }}),
                {% endfor %}
            ] as double[])) as cells_{{ statistic }},
        {% endfor %}
        unnest(cast([
            {% for number in signals %}
                {% if number in counters %}count(increment_{{ number }}){% else %}null{% endif %},
            {% endfor %}
        ] as bigint[])) as increments
    from readouts
    group by asset_id
),

totals as (
    select
        number,
        sum(readouts) as readouts,
        sum(cells_count) as known_cells,
        count(*) filter (where cells_count = 0) as assets_without,
        min(cells_min) as minimum,
        max(cells_max) as maximum,
        sum(cells_sum) / sum(cells_count) as mean,
        sum(greatest(cells_count - 1, 0)) as steps,
        sum(increments) as increments
    from by_asset
    group by number
),

filled as (
    select
        number,
        count(*) as cells
    from (select unnest(filled_signals) as number from readouts) as filled_cells
    group by number
)

select
    signals.name as signal,
    signals.kind,
    (totals.readouts - totals.known_cells + coalesce(filled.cells, 0))
    / totals.readouts as missing_share,
    coalesce(filled.cells, 0) as filled_cells,
    totals.assets_without,
    cast(totals.steps - totals.increments as bigint) as counter_falls,
    (totals.steps - totals.increments) / nullif(totals.steps, 0) as fall_share,
    totals.minimum,
    {{ repeatable('totals.mean') }} as mean,
    totals.maximum
from signals
inner join totals on signals.number = totals.number
left join filled on signals.number = filled.number
order by signals.position
