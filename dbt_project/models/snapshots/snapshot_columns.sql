-- depends_on: {{ ref('loads') }}
select * from {{ source('raw', 'snapshot_columns') }}
order by position
