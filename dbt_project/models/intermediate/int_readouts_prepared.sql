{{ config(materialized='view') }}

select
    readouts.*,
    {% for number in counter_numbers() %}
        readouts.increment_{{ number }} / readouts.elapsed as rate_{{ number }},
    {% endfor %}
    assets.split
from {{ ref('int_counters_decumulated') }} as readouts
inner join {{ ref('int_assets') }} as assets on readouts.asset_id = assets.asset_id
