-- depends_on: {{ ref('settings') }}
select * from {{ source('raw', 'snapshot_columns') }}
order by position
