-- depends_on: {{ ref('data_checks') }}

select
    unnest(settings.protocols) as protocol,
    targets.*
from {{ ref('int_snapshot_targets') }} as targets
cross join {{ ref('settings') }} as settings
where '{{ run_mode() }}' = 'compare'
