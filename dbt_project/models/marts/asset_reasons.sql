{{ config(materialized='view') }}

with reasons as (
    select
        scores.asset_id,
        unnest(scores.reasons, recursive := true)
    from {{ ref('ml_scores') }} as scores
    anti join {{ ref('int_review_moments') }} as reviews
        on scores.asset_id = reviews.asset_id and reviews.is_renewed
)

select * from reasons
order by asset_id, rank
