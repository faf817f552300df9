with gaps as (
    select * from {{ ref('int_log_gaps') }}
    union all by name
    select cast('infinity' as double) as first_time
),

between_gaps as (
    select
        lag(last_time, 1, '-infinity') over (order by first_time) as logged_from,
        first_time as logged_until,
        is_first or lag(is_last) over (order by first_time) as is_outside_the_readouts
    from gaps
)

select
    logged_from,
    logged_until
from between_gaps
where is_outside_the_readouts is not true
