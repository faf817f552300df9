{{ config(materialized='view') }}

select
    asset_id,
    split,
    readout_number,
    {{ as_time('readout_time') }} as readout_time,
    life,
    age,
    len(filled_signals) as filled_cells
    {{ under_user_names(input_columns(['counter', 'gauge'])) }}
from {{ ref('int_readouts_filled') }}
order by asset_id, readout_number
