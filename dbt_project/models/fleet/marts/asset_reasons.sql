{{ config(materialized='view', tags=['static']) }}

with reasons as (
    select
        scores.asset_id,
        unnest(scores.reasons) as found
    from {{ ref('ml_scores') }} as scores
    anti join {{ ref('int_current_reviews') }} as reviews
        on scores.asset_id = reviews.asset_id and reviews.is_renewed
)

select
    asset_id,
    {% for name in ['rank', 'signal', 'reason', 'log_odds', 'measure', 'value'] %}
        found['{{ name }}'] as {{ name }},
    {% endfor %}
    found['usual_low'] as usual_low,
    found['usual_high'] as usual_high
from reasons
order by asset_id, rank
