with settings as (
    select * from {{ ref('settings') }}
),

scaled as (
    select
        stored.*,
        stored.unit_seconds / coalesce(settings.calendar_seconds, 1) as to_todays_unit
    from {{ ref('int_prediction_history') }} as stored
    cross join settings
),

in_todays_unit as (
    select
        * replace (
            as_of * to_todays_unit as as_of,
            remaining_life * to_todays_unit as remaining_life
        )
    from scaled
),

-- Only the first word on a readout counts, given while the asset ran and for today's horizons.
history as (
    select
        history.*,
        history.in_service
        and history.horizons = settings.horizons
        and history.to_todays_unit = 1
        and history.scored_at = min(history.scored_at) over same_readout as is_counted
    from in_todays_unit as history
    cross join settings
    window same_readout as (partition by history.asset_id, history.as_of)
),

outcomes as (
    select
        history.*,
        readouts.actual_class,
        history.as_of + least(settings.horizons[-1], if(
            readouts.ending is null, null, readouts.time_left
        )) as watched_until,
        readouts.ending in ('replacement', 'retirement')
        and readouts.time_left <= settings.horizons[-1] as was_taken_out
    from history
    cross join settings
    inner join {{ ref('int_predicted_readouts') }} as readouts
        on history.run_id = readouts.run_id and history.asset_id = readouts.asset_id
),

judged as (
    select
        outcomes.run_id,
        outcomes.asset_id,
        outcomes.actual_class,
        case
            when
                outcomes.status <> 'open' or outcomes.was_taken_out or exists (
                    select 1 from {{ ref('stg_actions') }} as actions
                    where
                        actions.asset_id = outcomes.asset_id
                        and actions.action_time between outcomes.as_of and outcomes.watched_until
                ) then 'acted on'
            when outcomes.actual_class > 0 then if(outcomes.predicted_class > 0, 'caught', 'missed')
            when outcomes.actual_class = 0
                then if(outcomes.predicted_class > 0, 'false alarm', 'rightly left')
        end as outcome
    from outcomes
    where outcomes.is_counted
)

select
    history.run_id,
    history.scored_at,
    history.model_version,
    history.asset_id,
    {{ as_time('history.as_of') }} as as_of,
    history.status,
    history.predicted_class,
    history.failure_risk,
    history.expected_saving,
    history.remaining_life,
    if(history.is_counted, coalesce(judged.outcome, 'not known yet'), null) as outcome,
    judged.actual_class,
    if(judged.outcome = 'acted on', null, prices.cost) as cost
from history
left join judged on history.run_id = judged.run_id and history.asset_id = judged.asset_id
left join {{ ref('cost_matrix') }} as prices
    on
        judged.actual_class = prices.actual_class
        and history.predicted_class = prices.predicted_class
order by history.scored_at, history.asset_id
