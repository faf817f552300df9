{% set reasons = [
    'missing-value code', 'dead sensor', 'other unit', 'stray date', 'entry ahead',
    'respelled id', 'similar ids', 'gap in the log',
] %}

with settings as (
    select * from {{ ref('settings') }}
),

latest_loads as (
    select max(load_id) as load_id from {{ ref('ledger') }}
    where status = 'loaded' and role = 'readouts'
),

-- An outage stays in `set_aside` for good, but is news only while it is recent or newly loaded.
recent as (
    select aside.* from {{ ref('int_set_aside') }} as aside
    left join {{ ref('asset_inventory') }} as inventory on aside.asset_id = inventory.asset_id
    cross join settings
    cross join latest_loads
    where
        aside.signal is null
        or aside.last_load_id = latest_loads.load_id
        or aside.last_time >= inventory.last_time - settings.review_every
),

findings as (
    select
        reason,
        -max(last_time) as place,
        first(
            format('Asset {}: {} ({}, row {})', asset_id, finding, file, file_row)
            order by last_time desc, asset_id asc, finding asc
        )
        || if(count(*) > 1, format(', and {:,} more like it.', count(*) - 1), '.') as finding
    from recent
    group by reason, signal
    union all by name
    select
        if(is_same_asset, 'respelled id', 'similar ids') as reason,
        format(
            'The id {} in {} {} {}.',
            spelling, file, if(is_same_asset, 'was read as', 'is much like'), asset_id
        ) as finding
    from {{ source('wearhouse_raw', 'spellings') }}
    union all by name
    select
        'gap in the log' as reason,
        logged_until as place,
        format(
            'The log has no entry from {} to {}, though the fleet reported.',
            {{ time_in_words('logged_until') }}, {{ time_in_words('gap_until') }}
        ) as finding
    from {{ ref('int_log_stretches') }}
    where gap_until is not null
)

select
    {% for reason in reasons %}
        if(reason = '{{ reason }}', finding, null)
            as {{ reason | replace(' ', '_') | replace('-', '_') }},
    {% endfor %}
    reason,
    finding
from findings
order by reason, place, finding
