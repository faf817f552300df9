-- depends_on: {{ ref('loads') }}
select
    kind,
    number,
    position,
    name,
    is_id,
    published_name,
    case when kind = 'attribute' then 'attribute_' else 'signal_' end || number as column_name
from {{ source('raw', 'input_columns') }}
