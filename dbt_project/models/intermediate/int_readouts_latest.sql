{{ config(materialized='view') }}

select
    {% for number in signal_numbers() %}
        signal_{{ number }},
    {% endfor %}
    asset_id,
    readout_time
from {{ ref('stg_readouts') }}
anti join {{ ref('int_readouts_resent') }} using (asset_id, readout_time)

union all by name

select * exclude (load_id, is_conflict) from {{ ref('int_readouts_resent') }}
