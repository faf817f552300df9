with ledger as (
    select * from {{ ref('ledger') }}
),

of_readouts as (
    select
        cells.*,
        screens.reason,
        screens.value,
        signals.name as signal,
        {{ time_in_words('cells.first_time') }} as first_day,
        {{ time_in_words('cells.last_time') }} as last_day,
        if(
            first_day = last_day,
            '{{ "on" if setting("calendar_seconds") else "at" }} ' || last_day,
            format('from {} to {}', first_day, last_day)
        ) as days,
        if(cells.readouts = 1, days, format('in {:,} readouts {}', cells.readouts, days)) as extent,
        if(cells.readouts = 1, 'a readout is', format('{:,} readouts are', cells.readouts))
            as subject,
        case screens.reason
            when 'stray date' then format('{} dated {}', subject, replace(days, 'on ', ''))
            when 'other unit'
                then printf('%s is %.3g times its usual size %s', signal, screens.value, extent)
            else printf('%s reads %.10g %s', signal, screens.value, extent)
        end as finding
    from {{ ref('screened_cells') }} as cells
    inner join {{ ref('screens') }} as screens on cells.screen = screens.screen
    left join {{ ref('stg_input_columns') }} as signals
        on screens.number = signals.number and signals.kind <> 'attribute'
),

entries as (
    select
        asset_id,
        load_id,
        file_row,
        event_time as first_time,
        meaning as kind
    from {{ ref('stg_events') }}
    union all by name
    select
        asset_id,
        load_id,
        file_row,
        action_time as first_time,
        if(action = 'replaced', 'replacement', 'retirement') as kind
    from {{ ref('stg_actions') }}
    where action in ('replaced', 'retired')
),

found as (
    select * from of_readouts
    union all by name
    select
        *,
        first_time as last_time,
        'entry ahead' as reason,
        format('a {} is dated {}', kind, {{ time_in_words('first_time') }}) as finding
    from entries
    where first_time > (select calendar.entries_until from {{ ref('int_calendar') }} as calendar)
)

select
    found.asset_id,
    found.reason,
    found.signal,
    found.finding,
    coalesce(found.readouts, 1) as row_count,
    found.first_time,
    found.last_time,
    found.last_load_id,
    ledger.file,
    found.file_row
from found
inner join ledger on found.load_id = ledger.load_id
-- A wrong date that its file no longer has is mended.
where found.signal is not null or ledger.status = 'loaded'
