{{ config(materialized='view') }}
-- depends_on: {{ ref('ml_model') }}
-- depends_on: {{ ref('rules') }}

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
from {{ source('store', 'models') }}
order by version
