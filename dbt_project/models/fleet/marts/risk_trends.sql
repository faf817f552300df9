{{ config(materialized='view') }}

select
    scores.asset_id,
    scores.readout_number,
    {{ as_time('points.readout_time') }} as readout_time,
    scores.failure_risk
from {{ ref('ml_trend_scores') }} as scores
inner join {{ ref('int_trend_points') }} as points using (asset_id, readout_number)
order by scores.asset_id, scores.readout_number
