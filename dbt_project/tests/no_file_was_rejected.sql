-- It runs after publishing, so that the good files go through and dbt's exit status still tells.
-- depends_on: {{ ref('published') }}
select loads.reason as summary
from {{ ref('loads') }} as loads
where
    loads.status = 'rejected'
    and loads.loaded_at >= (select max(runs.started_at) from {{ source('meta', 'runs') }} as runs)
order by loads.load_id
