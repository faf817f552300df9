{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('ml_model') if has_part('fleet') }}
-- depends_on: {{ ref('rules') if has_part('snapshots') }}

select
    version,
    kind,
    trained_at,
    reason,
    status,
    status = 'deployed' as is_deployed,
    failures,
    trial_cost,
    rival_trial_cost
from {{ source('wearhouse_store', 'models') }}
order by version
