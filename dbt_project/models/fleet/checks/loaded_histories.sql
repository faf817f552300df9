{{ config(tags=['distributed']) }}
{# A host's relation has no order that could be wrong. #}
{% set place = 'file_row' if in_workspace() else 'readout_time' %}

with readouts as (
    select
        asset_id,
        split,
        load_id,
        readout_time,
        row_hash,
        lag(readout_time) over (partition by asset_id, copy_id order by {{ place }}) as time_above
    from {{ ref('screened_readouts') }}
)

select
    asset_id,
    split,
    count(*) as readouts,
    min(readout_time) as first_time,
    max(readout_time) as last_time,
    count(*) filter (where readout_time < time_above) as readouts_out_of_order,
    bool_and(
        round(readout_time * {{ setting('calendar_seconds') or 'null' }}) % 86400
        in ({{ setting('midnights') }})
    ) as has_only_dates,
    {{ digest_of('load_id, readout_time, row_hash') }} as readouts_hash
from readouts
group by asset_id, split
