{{ config(materialized='by_asset', tags=['distributed']) }}

with readouts as (
    select * from {{ ref('int_readouts_indexed') }}
    where {{ is_touched() }}
)

-- No label reaches this table, and so none reaches a model that scores.
select
    readouts.asset_id,
    readouts.split,
    readouts.readout_number,
    readouts.readout_time,
    readouts.age,
    readouts.readout_number = assets.readouts as is_latest,
    case
        when assets.is_held_out then (readouts.readout_number = cuts.readout_number) is true
        else readouts.split <> 'train'
    end as is_benchmarked
from readouts
inner join {{ ref('int_assets') }} as assets on readouts.asset_id = assets.asset_id
left join {{ ref('int_asset_cuts') }} as cuts
    on readouts.asset_id = cuts.asset_id and assets.is_held_out
where readouts.readout_number in (assets.readouts, cuts.readout_number)
