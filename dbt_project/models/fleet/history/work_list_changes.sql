select
    asset_id,
    if(is_flagged, 'newly flagged', 'cleared') as change,
    coalesce(status, 'withdrawn') as status,
    {{ as_time('as_of') }} as as_of,
    {{ as_time('due_by') }} as due_by,
    predicted_class,
    failure_risk,
    expected_saving
from {{ ref('int_prediction_history') }}
where
    is_flagged <> was_flagged
    and scored_at > (select this_run.last_published_at from {{ ref('this_run') }} as this_run)
order by change desc, expected_saving desc, asset_id asc
