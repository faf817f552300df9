{{ config(materialized='view', tags=['static']) }}

with assets as (
    select * from {{ ref('int_assets') }}
),

latest_actions as (
    select * from {{ ref('int_actions') }}
    qualify row_number() over (partition by asset_id order by action_time desc, file_row desc) = 1
),

-- An action lapses when the asset's readouts pass its end, or with a later repair.
standing_actions as (
    select
        actions.asset_id,
        actions.action,
        coalesce(actions.until_time, actions.action_time + settings.horizons[-1]) as status_until
    from latest_actions as actions
    inner join assets on actions.asset_id = assets.asset_id
    cross join {{ ref('settings') }} as settings
    anti join {{ ref('int_life_ends') }} as ends
        on
            actions.asset_id = ends.asset_id
            and ends.ending = 'repair'
            and actions.action_time <= ends.ended_by
    where assets.last_time <= status_until or actions.action = 'retired'
)

select
    assets.asset_id,
    case
        when assets.ending = 'repair' then 'repaired'
        when not assets.in_service then 'retired'
        when assets.ending = 'replacement' then 'replaced'
        else coalesce(actions.action, 'open')
    end as status,
    if(status = actions.action and assets.in_service, actions.status_until, null) as status_until,
    silences.asset_id is not null as is_silent
from assets
left join standing_actions as actions on assets.asset_id = actions.asset_id
left join {{ ref('int_silences') }} as silences on assets.asset_id = silences.asset_id
