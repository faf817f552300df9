with horizons as (
    select unnest(horizons) as horizon from {{ ref('settings') }}
),

worded as (
    select
        horizon,
        printf('%.10g', horizon) as in_words
    from horizons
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
