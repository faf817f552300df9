with entries as (
    select * from {{ source('wearhouse_raw', 'events') }}
),

settings as (
    select
        *,
        -- Two breakdowns of an asset this close together are one.
        if(calendar_seconds is null, 0, least(2 * 86400 / calendar_seconds, horizons[1] / 2))
            as one_breakdown
    from {{ ref('settings') }}
),

-- A later load's word on an entry stands: its time, its kind or its asset may have been corrected.
corrected as (
    select
        entries.load_id,
        entries.file_row,
        entries.copy_id
    from entries
    inner join entries as later
        on entries.entry_id = later.entry_id and entries.load_id < later.load_id
    cross join settings
    where
        (entries.asset_id = later.asset_id or entries.event_time = later.event_time)
        -- A rolling log drops the first day of a two-day entry before the second.
        and not (
            later.copy_id <= entries.own_copy
            and later.event_time - entries.event_time between 1e-6 and settings.one_breakdown
        )
)

select
    entries.load_id,
    entries.file_row,
    entries.asset_id,
    entries.event_time,
    entries.meaning
from entries
anti join corrected using (load_id, copy_id, file_row)
cross join settings
where entries.is_selected and entries.meaning <> 'other'
window
    alike as (
        partition by entries.asset_id, entries.meaning
        order by entries.event_time asc, entries.load_id desc, entries.file_row asc
    )
qualify (
    entries.event_time - lag(entries.event_time) over alike <= case
        when entries.entry_id = lag(entries.entry_id) over alike then settings.horizons[-1]
        when entries.meaning = 'repair' then settings.one_breakdown
        else 0
    end
) is not true
