with assets as (
    select
        *,
        -- A date in the future is a mistake that moves no clock, unless most assets have one.
        (is_dated_ahead and 2 * count_if(is_dated_ahead) over () <= count(*) over ()) is true
            as is_misdated
    from {{ ref('asset_inventory') }}
    where readouts > 0
)

select
    max(assets.last_time)
    filter (where settings.calendar_seconds is not null and not assets.is_misdated) as now,
    count(*) filter (where assets.split = 'train') as training_assets,
    min(assets.first_time) filter (where assets.split = 'train') as records_begin,
    max(assets.last_time) filter (where assets.split = 'train' and not assets.is_misdated)
        as records_end
from assets
cross join {{ ref('settings') }} as settings
