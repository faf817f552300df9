-- depends_on: {{ ref('loads') }}
select * from {{ source('raw', 'snapshot_categories') }}
