with settings as (
    select * from {{ ref('settings') }}
),

classes as (
    select * from {{ ref('classes') }}
),

assets as (
    select * from {{ ref('int_assets') }}
),

-- A class label says that the repair came within a horizon; class 0, within none.
labels as (
    select
        labels.asset_id,
        labels.remaining_life,
        case
            when labels.class_label = 0 then cast('infinity' as double)
            when labels.class_label > 0
                then settings.label_horizons[-cast(labels.class_label as integer)]
            else labels.remaining_life
        end as repaired_within
    from {{ ref('stg_labels') }} as labels
    cross join settings
)

select
    assets.asset_id,
    assets.split,
    assets.readouts as readout_number,
    classes.class as actual_class,
    labels.remaining_life as actual_remaining_life
from labels
inner join assets on labels.asset_id = assets.asset_id
inner join classes
    on labels.repaired_within > classes.more_than and labels.repaired_within <= classes.up_to

union all

select
    cuts.asset_id,
    cuts.split,
    cuts.readout_number,
    cuts.actual_class,
    cuts.actual_remaining_life
from {{ ref('int_asset_cuts') }} as cuts
inner join assets on cuts.asset_id = assets.asset_id
where assets.is_held_out
