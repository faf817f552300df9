{{ config(materialized='view', tags=['static']) }}

with days as (
    select
        *,
        day - lag(day) over (order by day) as gap,
        day > epoch(now()) / 86400 + 1 as is_future
    from {{ ref('reporting_days') }}
),

usual as (
    select
        median(gap) as gap,
        median(assets) as assets,
        sum(readouts) as readouts,
        2 * coalesce(sum(readouts) filter (where is_future), 0) < sum(readouts) as is_past
    from days
),

marked as (
    select
        days.*,
        count_if((days.gap > greatest(
            5 * usual.gap, settings.horizons[-1] * settings.calendar_seconds / 86400
        )) is true) over (order by days.day) as spell
    from days
    cross join usual
    cross join {{ ref('settings') }} as settings
),

-- A spell is a run of days with readouts. The fleet's own have many, or come from many assets.
spells as (
    select
        min(marked.first_time) as first_time,
        max(marked.last_time) as last_time,
        marked.is_future and usual.is_past
        or sum(marked.readouts) <= 2
        or (4 * max(marked.assets) <= usual.assets and 200 * sum(marked.readouts) <= usual.readouts)
            as is_slight
    from marked
    cross join usual
    group by marked.spell, marked.is_future, usual.is_past, usual.assets, usual.readouts
)

select
    first_time,
    last_time
from spells
qualify
    last_time < min(first_time) filter (where not is_slight) over ()
    or first_time > max(last_time) filter (where not is_slight) over ()
