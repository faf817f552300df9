{{ config(materialized='view') }}

with sizes as (
    select unnest(window_sizes) as window_size from {{ ref('settings') }}
),

points as (
    select
        'cut' as purpose,
        asset_id,
        readout_number,
        actual_class
    from {{ ref('int_asset_cuts') }}
    where split = 'train'
    union all
    select
        'score' as purpose,
        asset_id,
        readout_number,
        null as actual_class
    from {{ ref('int_scoring_points') }}
),

windows as (
    select
        'train' as purpose,
        asset_id,
        last_readout as readout_number,
        actual_class,
        window_size,
        first_readout
    from {{ ref('int_windows_indexed') }}
    where split = 'train' and actual_class is not null
    union all
    -- The largest window that fits, or a partial one of the smallest size.
    select
        points.*,
        coalesce(
            max(sizes.window_size) filter (where sizes.window_size <= readouts.number_in_life),
            min(sizes.window_size)
        ) as fitting_size,
        {{ window_start('fitting_size') }} as first_readout
    from points
    inner join {{ ref('int_readouts_indexed') }} as readouts using (asset_id, readout_number)
    cross join sizes
    group by
        points.purpose, points.asset_id, readout_number, points.actual_class,
        readouts.number_in_life
)

select
    windows.*,
    folds.fold,
    dense_rank() over (order by windows.asset_id) as asset_number
from windows
left join {{ ref('comparison_folds') }} as folds on windows.asset_id = folds.asset_id
