-- It runs after publishing, so that the good files go through and dbt's exit status still tells.
-- depends_on: {{ ref('replay_published' if is_replay() else 'published') }}
select loads.reason as summary
from {{ ref('ledger') }} as loads
where
    loads.status = 'rejected'
    and loads.loaded_at >= (select max(runs.started_at) from meta.runs as runs)
order by loads.load_id
