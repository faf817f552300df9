{{ config(materialized='view') }}

with reasons as (
    select
        asset_id,
        unnest(reasons, recursive := true)
    from {{ ref('ml_scores') }}
)

select * from reasons
order by asset_id, rank
