{% set as_double = "cast(''{}'' as double)" %}

with false_readings as (
    select * from {{ ref('false_readings') }}
),

dead_gauges as (
    select string_agg(format('signal_{} = 0', number), ' or ' order by number) as any_is_zero
    from false_readings
    where value = 0
),

screens as (
    select
        'stray date' as reason,
        format('readout_time between {{ as_double }} and {{ as_double }}', first_time, last_time)
            as condition
    from {{ ref('stray_dates') }}
    union all by name
    select
        'stray date' as reason,
        format(
            'copy_id = {} and readout_time between {{ as_double }} and {{ as_double }}',
            copy_id, first_time, last_time
        ) as condition
    from {{ ref('wrong_years') }}
    union all by name
    select
        number,
        value,
        if(value = 0, 'dead sensor', 'missing-value code') as reason,
        format('signal_{} = {{ as_double }}', number, value) as condition
    from false_readings
    union all by name
    -- A dead logger writes zeros for its counters too.
    select
        counters.number,
        0 as value,
        'dead sensor' as reason,
        format('signal_{} = 0 and ({})', counters.number, dead_gauges.any_is_zero) as condition
    from unnest({{ list_of('integer', screened_numbers(['counter'])) }}) as counters (number)
    cross join dead_gauges
    where dead_gauges.any_is_zero is not null
    union all by name
    select
        number,
        factor as value,
        'other unit' as reason,
        format(
            '{0} >= {1} and {0} < cast(''{2}'' as double) and signal_{3} {4} boundary_{5}',
            '{{ period_of_readout() }}', first_period, end_period, number,
            if(factor > 1, '>', '<'), change
        ) as condition
    from {{ ref('unit_changes') }}
)

select
    row_number() over (order by number nulls first, reason = 'other unit', condition) as screen,
    *
from screens
