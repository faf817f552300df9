{{ config(materialized='view') }}

select
    evaluations.asset_id,
    evaluations.readout_number,
    moments.age,
    evaluations.actual_class
from {{ ref('int_evaluations') }} as evaluations
inner join {{ ref('int_scored_moments') }} as moments using (asset_id, readout_number)
where evaluations.split = 'validation'
