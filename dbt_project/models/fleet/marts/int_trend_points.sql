{{ config(tags=['distributed']) }}

select
    readouts.asset_id,
    readouts.readout_number,
    readouts.readout_time
from {{ ref('int_readouts_indexed') }} as readouts
inner join {{ ref('work_list') }} as listed on readouts.asset_id = listed.asset_id
inner join {{ ref('int_assets') }} as assets
    on readouts.asset_id = assets.asset_id and readouts.life = assets.lives
where listed.priority <= 200 and readouts.readout_number > assets.readouts - 60
