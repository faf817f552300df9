{{ config(materialized='view') }}

select
    evaluations.asset_id,
    evaluations.readout_number,
    assets.age,
    evaluations.actual_class
from {{ ref('int_evaluations') }} as evaluations
inner join {{ ref('int_assets') }} as assets on evaluations.asset_id = assets.asset_id
where evaluations.split = 'validation'
