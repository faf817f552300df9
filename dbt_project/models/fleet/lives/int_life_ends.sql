with settings as (
    select * from {{ ref('settings') }}
),

stamped_by_day as (
    select distinct asset_id from {{ ref('asset_inventory') }}
    where has_only_dates
),

logged as (
    select
        events.asset_id,
        events.event_time as logged_at,
        events.meaning as ending
    from {{ ref('stg_events') }} as events
    cross join {{ ref('int_calendar') }} as calendar
    where (events.event_time > calendar.entries_until) is not true
    union all
    select
        asset_id,
        observed_until as logged_at,
        'repair' as ending
    from {{ ref('stg_outcomes') }}
    where was_repaired
),

recorded as (
    -- With a date alone, any of that day's readouts may be from before the work.
    select
        logged.asset_id,
        logged.logged_at as flagged_at,
        logged.ending,
        if(
            stamped_by_day.asset_id is null
            and logged.logged_at = {{ start_of_day('logged.logged_at') }},
            {{ start_of_day('(logged.logged_at + 36 * 3600 / settings.calendar_seconds)') }}
            - 1 / settings.calendar_seconds,
            logged.logged_at
        ) as ended_at
    from logged
    cross join settings
    left join stamped_by_day on logged.asset_id = stamped_by_day.asset_id
    union all by name
    select
        asset_id,
        action_time as ended_at,
        if(action = 'replaced', 'replacement', 'retirement') as ending
    from {{ ref('int_actions') }}
    where action in ('replaced', 'retired')
    union all by name
    select
        inventory.asset_id,
        inventory.last_time as ended_at,
        'repair' as ending
    from {{ ref('asset_inventory') }} as inventory
    cross join settings
    where settings.run_to_failure and inventory.split = 'train' and inventory.readouts > 0
    union all by name
    select
        asset_id,
        repaired_at as ended_at,
        flagged_at,
        'repair' as ending
    from {{ ref('int_flagged_failures') }}
),

ends as (
    select
        asset_id,
        ended_at,
        coalesce(min(flagged_at), ended_at) as noticed_at,
        arg_min(ending, list_position(['repair', 'retirement', 'replacement'], ending)) as ending
    from recorded
    group by asset_id, ended_at
)

select
    ends.asset_id,
    ends.ended_at,
    -- A readout at the very time of the repair, float error aside, belongs to the life that ends.
    ends.ended_at + 5e-7 as ended_by,
    ends.ending,
    -- From this time on, a readout may show the failure itself.
    case
        when ends.ending <> 'repair' then null
        when settings.calendar_seconds is null then ends.ended_at
        when stamped_by_day.asset_id is null then ends.noticed_at
        else {{ start_of_day('ends.noticed_at') }}
    end as failed_at
from ends
cross join settings
left join stamped_by_day on ends.asset_id = stamped_by_day.asset_id
