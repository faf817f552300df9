{{ config(materialized='view') }}

select
    asset_id,
    split,
    readouts,
    lives,
    {{ as_time('first_time') }} as first_time,
    {{ as_time('last_time') }} as last_time,
    {{ as_time("if(is_learned_from or not in_service, observed_until, null)") }}
        as observed_until,
    was_repaired,
    in_service
    {{ under_user_names(input_columns(['attribute'])) }}
from {{ ref('int_assets') }}
order by asset_id
