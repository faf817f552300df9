select
    0 as cutoff,
    cast('infinity' as double) as known_until,
    {{ not is_replay() }} as is_trained

union all

{% if is_replay() %}
    select
        cutoff,
        known_until,
        true as is_trained
    from {{ ref('replay_trainings') }}
{% else %}
    -- The forward test takes the last quarter of the time, in whole reviews.
    select
        1 as cutoff,
        calendar.records_end - settings.review_every
        * floor((calendar.records_end - calendar.records_begin) / 4 / settings.review_every)
            as known_until,
        true as is_trained
    from {{ ref('int_calendar') }} as calendar
    cross join {{ ref('settings') }} as settings
    where calendar.now is not null and known_until < calendar.records_end
{% endif %}
