{{ config(materialized='view') }}
-- depends_on: {{ ref('settings') }}

select * from {{ source('meta', 'runs') }}
order by started_at
