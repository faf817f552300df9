{{ config(materialized='view') }}

select
    derived.snapshot_id,
    derived.file,
    case when drawn.is_test then 'test' else 'train' end as split
    {{ under_user_names(snapshot_columns(['input', 'derived', 'target', 'id', 'ignored'])) }}
from {{ ref('int_snapshots_derived') }} as derived
inner join {{ ref('int_snapshot_variables') }} as drawn using (snapshot_id)
order by derived.snapshot_id
