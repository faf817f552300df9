select
    outcomes.asset_id,
    outcomes.observed_until,
    loads.file,
    outcomes.rowid + 1 - loads.rows_before as file_row,
    case
        when try_cast(outcomes.repaired as double) = 1 then true
        when try_cast(outcomes.repaired as double) = 0 then false
        when lower(outcomes.repaired) in ('true', 't', 'yes', 'y') then true
        when lower(outcomes.repaired) in ('false', 'f', 'no', 'n') then false
    end as was_repaired
from {{ source('raw', 'outcomes') }} as outcomes
inner join {{ ref('loads') }} as loads on outcomes.load_id = loads.load_id
