{{ config(materialized='view', tags=['distributed']) }}

select
    readouts.*,
    {% for number in attribute_numbers() %}
        assets.attribute_{{ number }},
    {% endfor %}
    outcomes.split,
    outcomes.readout_number,
    outcomes.life,
    outcomes.number_in_life,
    outcomes.age,
    outcomes.observed_until,
    outcomes.was_repaired
from {{ readouts_in_use() }} as readouts
inner join {{ ref('int_readouts_labelled') }} as outcomes
    on readouts.asset_id = outcomes.asset_id and readouts.readout_time = outcomes.readout_time
inner join {{ ref('int_asset_histories') }} as assets on readouts.asset_id = assets.asset_id
