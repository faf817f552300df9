{{ config(materialized='view', tags=['distributed']) }}

with steps as (
    select
        *,
        {% for number in counter_numbers() %}
            signal_{{ number }} - lag(signal_{{ number }}) over history as step_{{ number }},
        {% endfor %}
        readout_time - lag(readout_time) over history as elapsed
    from {{ ref('int_readouts_filled') }}
    window history as (partition by asset_id, life order by readout_time)
)

select
    *,
    -- A fall is a reset: how much was counted before it is unknown.
    {% for number in counter_numbers() %}
        case when step_{{ number }} >= 0 then step_{{ number }} end as increment_{{ number }},
    {% endfor %}
    {{ length_of('filled_signals') }} as filled_cells
from steps
