-- depends_on: {{ ref('settings') }}
select * from {{ source('raw', 'input_columns') }}
