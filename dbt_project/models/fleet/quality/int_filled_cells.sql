{{ config(tags=['distributed']) }}

with cells as (
    select {{ each_of('filled_signals') }} as number from {{ ref('int_gaps_filled') }}
)

select
    number,
    count(*) as cells
from cells
group by number
