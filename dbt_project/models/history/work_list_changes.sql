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
where scored_at > {{ last_published_at() }} and is_flagged <> was_flagged
order by change desc, expected_saving desc, asset_id asc
