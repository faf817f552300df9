-- No label reaches this table, and so none reaches a model that scores.
select
    asset_id,
    readouts as readout_number
from {{ ref('int_assets') }}

union distinct

select
    asset_id,
    readout_number
from {{ ref('int_asset_cuts') }}
where split = 'test'
