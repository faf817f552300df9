{{ config(materialized='view') }}

with readouts as (
    select readouts.* from {{ ref('int_readouts_labelled') }} as readouts
    semi join {{ ref('int_assets') }} as assets
        on readouts.asset_id = assets.asset_id and assets.is_learned_from
),

lives as (
    select
        cutoffs.cutoff,
        cutoffs.known_until as cutoff_time,
        least(cutoffs.known_until, readouts.logged_until) as known_until,
        readouts.logged_from,
        readouts.asset_id,
        readouts.life,
        readouts.observed_until,
        readouts.failed_at,
        readouts.ending as recorded_ending,
        max(readouts.number_in_life) as readouts,
        min(readouts.readout_time) as first_time,
        max(readouts.readout_time) as last_time,
        min(readouts.age) as first_age
    from readouts
    inner join {{ ref('int_cutoffs') }} as cutoffs
        on readouts.readout_time <= cutoffs.known_until + 5e-7
    where readouts.logged_from is not null
    group by all
),

clocked as (
    select
        lives.*,
        -- A failure with only a date is logged at midnight, and its life ends that evening.
        if(
            lives.observed_until <= lives.cutoff_time + 5e-7
            and coalesce(lives.failed_at, lives.observed_until) <= lives.known_until + 5e-7,
            lives.recorded_ending, null
        ) as ending,
        least(max(lives.last_time) over (partition by lives.cutoff), calendar.records_end) as clock
    from lives
    cross join {{ ref('int_calendar') }} as calendar
)

select
    clocked.cutoff,
    clocked.clock,
    clocked.asset_id,
    clocked.life as recorded_life,
    -- A gap in the log cuts a life in two.
    row_number() over (partition by clocked.cutoff, clocked.asset_id order by clocked.first_time)
        as life,
    clocked.readouts,
    clocked.first_time,
    clocked.last_time,
    isfinite(clocked.logged_from) as follows_a_gap,
    clocked.first_time - clocked.first_age as began_at,
    -- A first date says nothing of how old the asset was by then, and nor does a gap in the log.
    (settings.calendar_seconds is null or clocked.life > 1 or clocked.first_age > 0)
    and began_at >= clocked.logged_from - 1e-6 as is_start_known,
    if(clocked.life > 1 and is_start_known, began_at, clocked.first_time) as seen_from,
    clocked.ending,
    (clocked.ending = 'repair') is true as was_repaired,
    if(clocked.ending is null, null, clocked.observed_until) as logged_at,
    case
        when clocked.ending is not null then coalesce(clocked.failed_at, clocked.observed_until)
        when settings.has_outcomes then least(clocked.observed_until, clocked.known_until)
        -- The log would show the failure of a quiet asset, so it shows its survival too.
        when settings.has_log and settings.calendar_seconds is not null
            then greatest(least(clocked.clock, clocked.known_until), clocked.last_time)
        else clocked.last_time
    end as watched_until
from clocked
cross join {{ ref('settings') }} as settings
