with loads as (
    select * from {{ ref('loads') }}
),

labels as (
    select
        load_id,
        asset_id,
        class_label,
        null as remaining_life,
        rowid as loaded_row
    from {{ source('raw', 'labels') }}
    union all
    select
        load_id,
        asset_id,
        null as class_label,
        remaining_life,
        rowid as loaded_row
    from {{ source('raw', 'remaining_life') }}
)

select
    labels.asset_id,
    labels.class_label,
    labels.remaining_life,
    loads.split,
    loads.file,
    coalesce(labels.class_label, labels.remaining_life) as answer,
    labels.loaded_row + 1 - loads.rows_before as file_row
from labels
inner join loads on labels.load_id = loads.load_id
