with history as (
    select
        stored.*,
        stored.unit_seconds / coalesce(settings.calendar_seconds, 1) as to_todays_unit
    from {{ ref('int_prediction_history') }} as stored
    cross join {{ ref('settings') }} as settings
)

select
    history.run_id,
    history.scored_at,
    history.model_version,
    history.asset_id,
    {{ as_time('history.as_of * history.to_todays_unit') }} as as_of,
    {{ as_time('history.reviewed_at * history.to_todays_unit') }} as reviewed_at,
    history.status,
    history.predicted_class > 0 as is_due,
    {{ as_time('history.due_by * history.to_todays_unit') }} as due_by,
    history.predicted_class,
    history.failure_risk,
    history.expected_saving,
    history.remaining_life * history.to_todays_unit as remaining_life,
    outcomes.outcome,
    outcomes.actual_class,
    outcomes.cost
from history
left join {{ ref('int_prediction_outcomes') }} as outcomes
    on history.run_id = outcomes.run_id and history.asset_id = outcomes.asset_id
order by history.scored_at, history.asset_id
