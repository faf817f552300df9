with worded as (
    select
        unnest(horizons) as horizon,
        unnest(horizons_in_words) as in_words
    from {{ ref('settings') }}
)

select
    cast(row_number() over (order by horizon desc) as integer) as class,
    'within ' || in_words as label,
    lag(horizon, 1, cast('-infinity' as double)) over (order by horizon) as more_than,
    horizon as up_to,
    'risk_within_' || regexp_replace(in_words, '\W', '_', 'g') as risk_column
from worded

union all

select
    0 as class,
    'not within ' || arg_max(in_words, horizon) as label,
    max(horizon) as more_than,
    cast('infinity' as double) as up_to,
    null as risk_column
from worded
having count(*) > 0
order by class
