{{ config(materialized='view') }}
-- depends_on: {{ ref('settings') }}

select
    *,
    rowid + 1 as snapshot_id
from {{ source('wearhouse_raw', 'snapshots') }}
