{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('settings') }}

select * from {{ source('wearhouse_raw', 'input_columns') }}
