{{ config(materialized='view') }}

select
    asset_id,
    split,
    readout_number,
    {{ as_time('readout_time') }} as readout_time,
    life,
    age,
    filled_cells
    {{ under_user_names(input_columns(['counter', 'gauge'])) }}
from {{ ref('int_counters_decumulated') }}
order by asset_id, readout_number
