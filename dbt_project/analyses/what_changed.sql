-- Which assets came onto the list in the latest run, and which left it?
with changes as (
    select * from {{ ref('work_list_changes') }}
),

listed as (
    select * from {{ ref('work_list') }}
)

select
    changes.change,
    changes.asset_id,
    listed.priority,
    listed.status,
    listed.call_in,
    listed.failure_risk,
    listed.reasons
from changes
left join listed using (asset_id)
order by changes.change desc, listed.priority asc, changes.asset_id asc
