-- Which signals put assets on the list? One that leads everywhere may be a faulty sensor.
with flagged as (
    select * from {{ ref('work_list') }}
    where is_within_capacity
),

reasons as (
    select * from {{ ref('asset_reasons') }}
)

select
    reasons.signal,
    count(*) filter (where reasons.rank = 1) as assets_with_it_first,
    count(*) as assets_with_it,
    arg_min(reasons.reason, flagged.priority) as example
from flagged
inner join reasons using (asset_id)
group by reasons.signal
order by assets_with_it_first desc, assets_with_it desc, reasons.signal asc
