{{ config(materialized='view') }}

with assets as (
    select
        lives.cutoff,
        lives.asset_id,
        fleet.is_reserved,
        count_if(lives.was_repaired) as repairs
    from {{ ref('int_known_lives') }} as lives
    inner join {{ ref('int_assets') }} as fleet on lives.asset_id = fleet.asset_id
    group by all
)

select
    assets.cutoff,
    assets.asset_id,
    assets.is_reserved,
    -- Dealt like cards, repaired assets first, so that every fold gets its share of failures.
    if(assets.is_reserved, 1, 2 + row_number() over (
        partition by assets.cutoff, assets.is_reserved order by {{ dealing_order('assets') }}
    ) % 4) as fold
from assets
cross join {{ ref('settings') }} as settings
