{{ config(materialized='by_asset', tags=['distributed']) }}
{% set counters = counter_numbers() %}
{% set step = setting('resample') %}

with readouts as (
    select * from {{ ref('int_readouts_latest') }}
    where {{ step is not none }} and {{ is_touched() }}
)

select
    {% for number in signal_numbers() %}
        {% if number in counters %}
            {{ last_known_by('signal_' ~ number, 'readout_time') }} as signal_{{ number }},
        {% else %}
            {{ repeatable('avg(signal_' ~ number ~ ')') }} as signal_{{ number }},
        {% endif %}
    {% endfor %}
    readouts.asset_id,
    max(readouts.readout_time) as readout_time
from readouts
{{ join_next(ref('int_lives'), 'lives', 'ended_by', 'readouts', 'readout_time') }}
-- No step reaches across a repair.
group by
    readouts.asset_id,
    lives.ended_by,
    floor({{ to_six_decimals('readouts.readout_time / ' ~ (step or 1)) }})
