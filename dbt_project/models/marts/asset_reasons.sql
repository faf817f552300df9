{{ config(materialized='view') }}

with reasons as (
    select
        asset_id,
        unnest(reasons) as found
    from {{ ref('ml_scores') }}
)

select
    asset_id,
    found['rank'] as rank,
    found['signal'] as signal,
    found['reason'] as reason,
    found['log_odds'] as log_odds
from reasons
order by asset_id, rank
