{{ config(materialized='view', tags=['static']) }}
-- depends_on: {{ ref('settings') }}

with labels as (
    select * from {{ source('wearhouse_raw', 'labels') }}
    union all by name
    select * from {{ source('wearhouse_raw', 'remaining_life') }}
)

select
    asset_id,
    split,
    class_label,
    remaining_life
from labels
where coalesce(class_label, remaining_life) is not null
qualify row_number() over (partition by asset_id, split order by load_id desc, file_row desc) = 1
