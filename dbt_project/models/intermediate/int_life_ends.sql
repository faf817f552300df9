with recorded as (
    select
        asset_id,
        event_time as ended_at,
        meaning as ending,
        load_id
    from {{ ref('stg_events') }}
    qualify load_id = max(load_id) over (partition by asset_id, event_time)
    union all by name
    select
        asset_id,
        observed_until as ended_at,
        'repair' as ending
    from {{ ref('stg_outcomes') }}
    where was_repaired
    union all by name
    select
        asset_id,
        action_time as ended_at,
        if(action = 'replaced', 'replacement', 'retirement') as ending
    from {{ ref('stg_actions') }}
    where action in ('replaced', 'retired')
    union all by name
    select
        inventory.asset_id,
        inventory.last_time as ended_at,
        'repair' as ending
    from {{ ref('asset_inventory') }} as inventory
    cross join {{ ref('settings') }} as settings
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
),

stamped_by_day as (
    select distinct asset_id from {{ ref('asset_inventory') }}
    where has_only_dates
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
cross join {{ ref('settings') }} as settings
left join stamped_by_day on ends.asset_id = stamped_by_day.asset_id
