{{ config(materialized='view') }}

select
    evaluations.asset_id,
    evaluations.readout_number,
    points.age,
    evaluations.actual_class
from {{ ref('int_evaluations') }} as evaluations
inner join {{ ref('int_scoring_points') }} as points using (asset_id, readout_number)
where evaluations.split = 'validation'
