{# Spark stores this, being too slow to work it out for each reader. DuckDB lets those files go. #}
{{ config(
    materialized='view' if target.type == 'duckdb' else 'by_asset',
    tags=['distributed'],
    post_hook="delete from {{ computed_assets() }} where model = '{{ model.name }}'",
) }}

select
    *,
    {% for number in counter_numbers() %}
        signal_{{ number }} - lag(signal_{{ number }}) over history as step_{{ number }},
    {% endfor %}
    readout_time - lag(readout_time) over history as elapsed,
    {{ length_of('filled_signals') }} as filled_cells
from {{ ref('int_readouts_filled') }}
window history as (partition by asset_id, life order by readout_time)
