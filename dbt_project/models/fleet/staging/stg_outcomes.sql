{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('settings') }}

select
    asset_id,
    observed_until,
    was_repaired
from {{ source('wearhouse_raw', 'outcomes') }}
qualify row_number() over (partition by asset_id order by load_id desc, file_row desc) = 1
