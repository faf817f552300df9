{{ config(materialized='view') }}
-- depends_on: {{ ref('settings') }}

select * from {{ source('raw', 'readouts') }}
