{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('settings') }}

select * from {{ source('wearhouse_meta', 'runs') }}
order by started_at
