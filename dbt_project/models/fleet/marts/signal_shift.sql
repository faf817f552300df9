{{ config(materialized='view', tags=['static']) }}

select
    shifts.signal,
    shifts.split,
    shifts.measure,
    shifts.training_median,
    shifts.scored_median,
    shifts.ratio,
    shifts.shift,
    coalesce(
        cast(
            json_extract(stored.scales, '$.' || shifts.split || '.' || shifts.signal_column)
            as double
        ),
        1
    ) as scale_factor
from {{ ref('int_signal_shifts') }} as shifts
cross join {{ ref('ml_model') }} as stored
order by shifts.position, shifts.split
