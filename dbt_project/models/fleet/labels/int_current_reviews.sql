{{ config(materialized='view', tags=['static']) }}

select
    assets.asset_id,
    -- An asset that is out of service, or has no dates, is seen as it was at its last readout.
    greatest(assets.last_time, if(assets.in_service, calendar.now, null)) as reviewed_at,
    {{ to_six_decimals('reviewed_at - assets.last_time') }} as quiet_for,
    (assets.in_service and assets.ending = 'replacement') is true as is_renewed
from {{ ref('int_assets') }} as assets
cross join {{ ref('int_calendar') }} as calendar
