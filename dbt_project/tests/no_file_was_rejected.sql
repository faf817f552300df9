-- It runs after publishing, so that the good files go through and dbt's exit status still tells.
-- depends_on: {{ ref('replay_published' if is_replay() else 'published') }}
select 1 as rejected
from {{ ref('ledger') }} as loads
cross join {{ ref('this_run') }} as this_run
where loads.status = 'rejected' and loads.loaded_at >= this_run.last_published_at
having
    count(*) > 0
    and {{ stop("string_agg(loads.reason, 'WearhouseError: ' order by loads.load_id)") }}
