{{ config(materialized='view', tags=['distributed']) }}

select
    readouts.asset_id,
    places.split,
    places.readout_number,
    readouts.readout_time,
    places.life,
    places.number_in_life,
    places.age,
    {% for number in signal_numbers() %}
        coalesce(readouts.signal_{{ number }}, gaps.signal_{{ number }}) as signal_{{ number }},
    {% endfor %}
    coalesce(gaps.filled_signals, {{ list_of('integer') }}) as filled_signals
from {{ readouts_in_use() }} as readouts
inner join {{ ref('int_readouts_indexed') }} as places
    on readouts.asset_id = places.asset_id and readouts.readout_time = places.readout_time
left join {{ ref('int_gaps_filled') }} as gaps
    on readouts.asset_id = gaps.asset_id and readouts.readout_time = gaps.readout_time
