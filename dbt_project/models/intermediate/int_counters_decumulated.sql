{# Spark works this out too slowly to do so anew for each reader. #}
{{ config(materialized='view' if target.type == 'duckdb' else 'by_asset', tags=['distributed']) }}

select
    *,
    {% for number in counter_numbers() %}
        signal_{{ number }} - lag(signal_{{ number }}) over history as step_{{ number }},
    {% endfor %}
    readout_time - lag(readout_time) over history as elapsed,
    {{ length_of('filled_signals') }} as filled_cells
from {{ ref('int_readouts_filled') }}
window history as (partition by asset_id, life order by readout_time)
