{{ config(materialized='view') }}
-- depends_on: {{ ref('settings') }}

select
    load_id,
    asset_id,
    event_time,
    meaning
from {{ source('raw', 'events') }}
where meaning <> 'other'
