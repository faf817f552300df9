{{ config(materialized='view') }}

with readouts as (
    select * from {{ ref('stg_readouts') }}
),

assets as (
    select * from {{ ref('int_assets') }}
)

select
    readouts.asset_id,
    readouts.readout_time,
    {% for number in signal_numbers() %}
        readouts.signal_{{ number }},
    {% endfor %}
    {% for number in attribute_numbers() %}
        assets.attribute_{{ number }},
    {% endfor %}
    assets.split,
    assets.observed_until,
    assets.was_repaired
from readouts
inner join assets on readouts.asset_id = assets.asset_id
