-- depends_on: {{ ref('settings') }}
select * from {{ source('wearhouse_raw', 'snapshot_columns') }}
order by position
