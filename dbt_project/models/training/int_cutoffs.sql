with records as (
    select
        min(assets.first_time) as first_time,
        least(max(assets.last_time), any_value(calendar.now)) as last_time
    from {{ ref('int_assets') }} as assets
    cross join {{ ref('int_calendar') }} as calendar
    where assets.is_learned_from
),

cutoffs as (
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
            records.last_time - settings.review_every
            * floor((records.last_time - records.first_time) / 4 / settings.review_every)
                as known_until,
            true as is_trained
        from records
        cross join {{ ref('settings') }} as settings
        where settings.calendar_seconds is not null and known_until < records.last_time
    {% endif %}
)

select
    cutoffs.*,
    records.last_time as records_end
from cutoffs
cross join records
