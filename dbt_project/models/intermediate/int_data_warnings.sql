with settings as (
    select * from {{ ref('settings') }}
),

aside as (
    select
        aside.asset_id,
        aside.signal,
        aside.finding || ' (set aside)' as warning
    from {{ ref('int_set_aside') }} as aside
    inner join {{ ref('int_assets') }} as assets on aside.asset_id = assets.asset_id
    cross join settings
    where aside.signal is null or aside.last_time >= assets.last_time - settings.horizons[-1]
),

blank as (
    select
        outages.asset_id,
        signals.name as signal,
        format('{} has had no value since {}', signals.name, {{ time_in_words('outages.since') }})
            as warning
    from {{ ref('int_outages') }} as outages
    inner join {{ ref('stg_input_columns') }} as signals
        on outages.number = signals.number and signals.kind <> 'attribute'
),

warnings as (
    select * from aside
    union all by name
    select blank.* from blank
    anti join aside using (asset_id, signal)
)

select
    asset_id,
    array_to_string(list(warning order by warning)[:3], '; ')
    || if(count(*) > 3, format('; and {} more', count(*) - 3), '') as data_warning
from warnings
group by asset_id
