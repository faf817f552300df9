{{ config(tags=['distributed']) }}

select
    load_id,
    count(*) filter (where not is_conflict) as repeated_rows,
    count(*) filter (where is_conflict) as conflicts
from {{ ref('int_readouts_resent') }}
group by load_id
