select
    'input' as stage,
    *
from {{ ref('input_checks') }}

union all

select
    'prepared' as stage,
    *
from {{ ref('prepared_checks') }}
