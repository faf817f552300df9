{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('settings') }}

select
    load_id,
    file_row,
    asset_id,
    action_time,
    action,
    until_time
from {{ source('wearhouse_raw', 'actions') }}
-- Of several actions at one time, those of the latest load count.
qualify load_id = max(load_id) over (partition by asset_id, action_time)
