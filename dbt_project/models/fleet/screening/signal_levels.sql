{{ config(tags=['distributed']) }}
{% set gauges = screened_numbers(['gauge']) %}

with readouts as {{ not_materialized() }} (
    select
        {% for number in gauges %}
            if({{ is_positive_reading('signal_' ~ number) }}, signal_{{ number }}, null)
                as signal_{{ number }},
        {% endfor %}
        asset_id,
        load_id,
        readout_time,
        {{ period_of_readout() }} as period
    from {{ ref('stg_readouts') }}
    where {{ gauges | length > 0 }}
),

-- Enough for a median, from the latest load that has each asset's period.
sampled as (
    select
        asset_id,
        period,
        max(load_id) as load_id
    from readouts
    group by asset_id, period
),

kept as (
    select * from sampled
    qualify
        row_number() over (
            partition by period order by {{ seeded_draw(0, 'summary', 'asset_id') }}, asset_id
        ) <= 60
),

firsts as (
    select
        {% for number in gauges %}
            {{ last_known_by('signal_' ~ number, '(-readout_time, load_id)') }}
                as first_{{ number }},
        {% endfor %}
        asset_id
    from readouts
    semi join kept using (asset_id)
    group by asset_id
)

select
    {% for number in gauges %}
        {{ repeatable('avg(signal_' ~ number ~ ')') }} as level_{{ number }},
        min(first_{{ number }}) as first_{{ number }},
    {% endfor %}
    readouts.asset_id,
    readouts.period
from readouts
semi join kept using (asset_id, period, load_id)
inner join firsts on readouts.asset_id = firsts.asset_id
group by readouts.asset_id, readouts.period
