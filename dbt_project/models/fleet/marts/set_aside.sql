select
    asset_id,
    reason,
    signal,
    finding,
    row_count,
    {{ as_time('first_time') }} as first_time,
    {{ as_time('last_time') }} as last_time,
    file,
    file_row
from {{ ref('int_set_aside') }}
order by last_time desc, asset_id asc, finding asc
