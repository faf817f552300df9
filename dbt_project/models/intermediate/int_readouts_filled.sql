{{ config(materialized='view', tags=['distributed']) }}

select
    readouts.asset_id,
    readouts.split,
    readouts.readout_number,
    readouts.readout_time,
    readouts.life,
    readouts.number_in_life,
    readouts.age,
    {% for number in signal_numbers() %}
        coalesce(readouts.signal_{{ number }}, gaps.signal_{{ number }}) as signal_{{ number }},
    {% endfor %}
    coalesce(gaps.filled_signals, {{ list_of('integer') }}) as filled_signals
from {{ ref('int_readouts_merged') }} as readouts
left join {{ ref('int_gaps_filled') }} as gaps
    on readouts.asset_id = gaps.asset_id and readouts.readout_time = gaps.readout_time
