with settings as (
    select * from {{ ref('settings') }}
),

assets as (
    select * from {{ ref('asset_inventory') }}
    where split = 'train' and readouts > 0
),

records as (
    select
        min(assets.first_time) as first_time,
        max(assets.last_time) as last_time
    from assets
    cross join settings
    where settings.has_log and settings.calendar_seconds is not null
),

-- An entry of any kind shows that the log was being kept.
times as (
    select entries.event_time as at_time from {{ source('wearhouse_raw', 'events') }} as entries
    inner join records on entries.event_time between records.first_time and records.last_time
    union
    select unnest([first_time, last_time]) as at_time from records
),

-- Time counts by the readouts in it, so that a shutdown or a small young fleet leaves no gap.
days as (
    select
        days.first_time,
        (sum(days.readouts) over (order by days.first_time) - days.readouts)
        / sum(days.readouts) over () as share_before
    from {{ ref('reporting_days') }} as days
    inner join records
        on days.first_time <= records.last_time and days.last_time >= records.first_time
),

gaps as (
    select
        times.at_time as first_time,
        lead(times.at_time) over in_time as last_time,
        lead(days.share_before) over in_time - days.share_before as share
    from times
    asof inner join days on times.at_time >= days.first_time
    window in_time as (order by times.at_time)
),

-- The chance that entries at random times would leave such a gap, beside the shorter ones.
weighed as (
    select
        *,
        count(*) over shorter * pow(
            1 - share / nullif(sum(share) over shorter, 0), count(*) over shorter - 1
        ) as chance
    from gaps
    where share > 0
    window shorter as (order by share)
),

repairable as (
    select assets.asset_id from assets
    inner join {{ ref('stg_events') }} as events on assets.asset_id = events.asset_id
    cross join settings
    where events.meaning = 'repair' and assets.last_time > events.event_time + settings.horizons[1]
),

unlogged as (
    select
        gaps.first_time,
        gaps.last_time,
        gaps.first_time = records.first_time as is_first,
        gaps.last_time = records.last_time as is_last
    from weighed as gaps
    cross join records
    cross join settings
    where
        gaps.last_time - gaps.first_time > settings.horizons[-1]
        and gaps.chance < 1e-4
        -- Where a failure is an asset's end, later readouts show by themselves that there was none.
        and (
            exists (select 1 from repairable)
            or exists (
                select 1 from assets
                where
                    assets.last_time
                    between gaps.first_time + settings.horizons[1]
                    and gaps.last_time - settings.horizons[1]
            )
        )
    union all by name
    select cast('infinity' as double) as first_time
)

-- The last stretch is followed by no gap. One that lies outside the readouts covers nothing.
select
    lag(last_time, 1, '-infinity') over in_time as logged_from,
    first_time as logged_until,
    last_time as gap_until,
    (is_first or lag(is_last) over in_time) is not true as has_readouts
from unlogged
window in_time as (order by first_time)
