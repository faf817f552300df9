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
    where aside.signal is null or aside.last_time >= assets.last_time - settings.review_every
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

stuck as (
    select
        gauges.asset_id,
        signals.name as signal,
        printf(
            if(gauges.is_frozen, '%s is stuck at %.6g', '%s has collapsed to %.3g'),
            signals.name, gauges.recent_high
        ) as warning
    from {{ ref('int_stuck_gauges') }} as gauges
    inner join {{ ref('stg_input_columns') }} as signals
        on gauges.number = signals.number and signals.kind <> 'attribute'
),

causes as (
    {% for cause in ['aside', 'blank', 'stuck'] %}
        select
            *,
            {{ loop.index }} as place
        from {{ cause }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- What is set aside is blank too, and what is blank holds its last value.
warnings as (
    select * from causes
    qualify place = min(place) over (partition by asset_id, signal)
)

select
    asset_id,
    array_to_string(list(warning order by warning)[:3], '; ')
    || if(count(*) > 3, format('; and {} more', count(*) - 3), '') as data_warning
from warnings
group by asset_id
