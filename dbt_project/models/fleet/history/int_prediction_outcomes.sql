-- depends_on: {{ ref('cost_matrix') }}
-- depends_on: {{ ref('int_calendar') }}
with settings as (
    select * from {{ ref('settings') }}
),

-- Only what was said while the asset ran, and for today's horizons, can be judged.
followed as (
    select
        history.run_id,
        history.scored_at,
        history.asset_id,
        history.as_of,
        history.predicted_class,
        coalesce(history.reviewed_at, history.as_of) as reviewed_at,
        readouts.life,
        readouts.actual_class,
        readouts.ending,
        readouts.time_left,
        readouts.logged_until,
        history.status <> 'open'
        or (readouts.ending <> 'repair' and readouts.time_left <= settings.horizons[-1]) is true
        or exists (
            select 1 from {{ ref('int_actions') }} as actions
            where
                actions.asset_id = history.asset_id
                and actions.action_time - history.as_of between 0 and least(
                    settings.horizons[-1], if(readouts.ending is null, null, readouts.time_left)
                )
        ) as was_acted_on
    from {{ ref('int_prediction_history') }} as history
    cross join settings
    left join {{ ref('int_predicted_readouts') }} as readouts
        on history.run_id = readouts.run_id and history.asset_id = readouts.asset_id
    where
        history.in_service
        and history.horizons = settings.horizons
        and history.unit_seconds = coalesce(settings.calendar_seconds, 1)
        and readouts.is_too_late is not true
),

{% if setting('decides_by_class') %}
    judged as (
        select
            followed.run_id,
            followed.asset_id,
            followed.actual_class,
            case
                when followed.was_acted_on then 'acted on'
                when followed.actual_class > 0
                    then if(followed.predicted_class > 0, 'caught', 'missed')
                when followed.actual_class = 0
                    then if(followed.predicted_class > 0, 'false alarm', 'rightly left')
            end as outcome,
            chosen.cost,
            waiting.cost as cost_of_calling_in_none
        from followed
        left join {{ ref('cost_matrix') }} as chosen using (actual_class, predicted_class)
        left join {{ ref('cost_matrix') }} as waiting
            on followed.actual_class = waiting.actual_class and waiting.predicted_class = 0
        -- Only the first word on a readout counts.
        qualify followed.scored_at = min(followed.scored_at) over (
            partition by followed.asset_id, followed.as_of
        )
    )
{% else %}
    timed as (
        select
            followed.*,
            followed.predicted_class > 0 as is_due,
            (followed.ending = 'repair') is true as has_failed,
            least(greatest(
                followed.as_of + followed.time_left,
                if(followed.ending is null and settings.has_log, calendar.now, null)
            ), coalesce(followed.logged_until, followed.as_of)) - followed.reviewed_at as life_left
        from followed
        cross join settings
        cross join {{ ref('int_calendar') }} as calendar
        where not has_failed or life_left > 0
    ),

    -- Following the list would have ended a life at its first call, so nothing counts after that.
    counted as (
        select * from timed
        qualify
            bool_or(is_due) over (
                partition by asset_id, life order by scored_at
                rows between unbounded preceding and 1 preceding
            ) is not true
            and scored_at = min(scored_at) over (partition by asset_id, as_of, is_due)
    ),

    judged as (
        select
            counted.run_id,
            counted.asset_id,
            counted.actual_class,
            counted.scored_at = max(counted.scored_at) over in_life as is_last_word,
            case
                when counted.was_acted_on then 'acted on'
                when
                    counted.has_failed and is_last_word
                    and (not counted.is_due or counted.life_left <= settings.notice) then 'missed'
                when not counted.is_due
                    then if(
                        not is_last_word
                        or counted.life_left >= settings.notice + settings.review_every,
                        'rightly left', null
                    )
                when counted.has_failed and counted.life_left <= settings.horizons[-1] then 'caught'
                when counted.life_left >= settings.horizons[-1] then 'false alarm'
            end as outcome,
            case
                when outcome = 'missed' then settings.failure_price
                when outcome = 'rightly left' then 0
                when outcome is not null then settings.planned_price
            end as cost,
            if(counted.has_failed and is_last_word, settings.failure_price, 0)
                as cost_of_calling_in_none
        from counted
        cross join settings
        window in_life as (partition by counted.asset_id, counted.life)
    )
{% endif %}

select
    run_id,
    asset_id,
    actual_class,
    if(outcome <> 'acted on', cost, null) as cost,
    if(outcome <> 'acted on', cost_of_calling_in_none, null) as cost_of_calling_in_none,
    coalesce(outcome, 'not known yet') as outcome
from judged
