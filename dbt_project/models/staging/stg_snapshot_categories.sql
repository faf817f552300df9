-- depends_on: {{ ref('settings') }}
select * from {{ source('raw', 'snapshot_categories') }}
