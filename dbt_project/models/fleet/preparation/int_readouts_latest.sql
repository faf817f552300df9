{{ config(materialized='view', tags=['distributed']) }}
{% set signals = signal_numbers() %}

select
    {% for number in signals %}
        signal_{{ number }},
    {% endfor %}
    asset_id,
    readout_time
from {{ ref('screened_readouts') }}
anti join {{ ref('int_readouts_resent') }} using (asset_id, readout_time)

union all

select
    {% for number in signals %}
        signal_{{ number }},
    {% endfor %}
    asset_id,
    readout_time
from {{ ref('int_readouts_resent') }}
