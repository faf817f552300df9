{{ config(tags=['distributed']) }}

select
    {{ period_of_readout() }} as day,
    count(*) as readouts,
    count(distinct asset_id) as assets,
    min(readout_time) as first_time,
    max(readout_time) as last_time
from {{ ref('stg_readouts') }}
where {{ setting('calendar_seconds') is not none }}
group by 1
