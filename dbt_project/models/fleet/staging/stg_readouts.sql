{{ config(materialized='view', tags=['distributed']) }}
-- depends_on: {{ ref('settings') }}

select * from {{ source('wearhouse_raw', 'readouts') }}
