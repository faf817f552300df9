with assets as (
    select
        max(last_time) as last_time,
        count(*) filter (where split = 'train') as training_assets,
        min(first_time) filter (where split = 'train') as training_begins,
        max(last_time) filter (where split = 'train') as training_ends
    from {{ ref('asset_inventory') }}
    where readouts > 0
),

logged as (
    select
        min(logged_from) as logged_from,
        max(logged_until) as logged_until
    from {{ ref('int_log_stretches') }}
    where has_readouts
)

select
    assets.training_assets,
    if(settings.calendar_seconds is null, null, assets.last_time) as now,
    epoch(current_timestamp) / settings.calendar_seconds as wall_clock,
    {{ start_of_day('(wall_clock + 86400 / settings.calendar_seconds)') }} as midnight,
    -- A log can be ahead of the readouts, but not by long, and it cannot know the future.
    least(
        assets.last_time + settings.horizons[-1],
        if(now - midnight < 86400 / settings.calendar_seconds, greatest(now, midnight - 1e-6), null)
    ) as entries_until,
    if(assets.training_assets > 0, greatest(assets.training_begins, logged.logged_from), null)
        as records_begin,
    if(assets.training_assets > 0, least(assets.training_ends, logged.logged_until), null)
        as records_end
from assets
cross join logged
cross join {{ ref('settings') }} as settings
