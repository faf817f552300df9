{{ config(materialized='by_asset') }}
{% set counters = counter_numbers() %}
{% set step = setting('resample') %}

with readouts as (
    select * from {{ ref('int_readouts_latest') }}
    where {{ step is not none }} and {{ is_touched() }}
)

select
    {% for number in signal_numbers() %}
        {% if number in counters %}
            arg_max(readouts.signal_{{ number }}, readouts.readout_time) as signal_{{ number }},
        {% else %}
            {{ repeatable('avg(readouts.signal_' ~ number ~ ')') }} as signal_{{ number }},
        {% endif %}
    {% endfor %}
    readouts.asset_id,
    max(readouts.readout_time) as readout_time
from readouts
asof left join {{ ref('int_life_ends') }} as ends
    on readouts.asset_id = ends.asset_id and readouts.readout_time <= ends.ended_by
-- No step reaches across a repair.
group by
    readouts.asset_id,
    ends.ended_at,
    floor(round(readouts.readout_time / {{ step or 1 }}, 6))
