{{ config(materialized='view', tags=['static']) }}

with settings as (
    select * from {{ ref('settings') }}
),

sizes as (
    select
        stride,
        unnest(window_sizes) as window_size,
        list_min(window_sizes) as smallest_size
    from settings
),

readouts as (
    select
        *,
        max(number_in_life) over (partition by asset_id, life) - number_in_life as readouts_after
    from {{ ref('int_readouts_labelled') }}
)

select
    readouts.asset_id,
    readouts.split,
    sizes.window_size,
    readouts.readout_number as last_readout,
    readouts.actual_class,
    {{ window_start('sizes.window_size') }} as first_readout
from readouts
cross join sizes
where
    -- Strides count back from the latest readout, so that it always ends a window.
    readouts.readouts_after % sizes.stride = 0
    and (
        readouts.number_in_life >= sizes.window_size
        or (readouts.readouts_after = 0 and sizes.window_size = sizes.smallest_size)
    )
