{{ config(materialized='view') }}

select
    asset_id,
    split,
    readouts,
    first_time,
    last_time,
    observed_until,
    was_repaired,
    not was_repaired as in_service
    {{ under_user_names(input_columns(['attribute'])) }}
from {{ ref('int_assets') }}
order by asset_id
