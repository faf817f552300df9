{{ config(materialized='view') }}

-- Dealt like cards, repaired assets first, so that every fold gets its share of failures.
select
    assets.asset_id,
    1 + row_number() over (
        order by
            assets.was_repaired desc,
            {{ seeded_draw('settings.seed', 'fold', 'assets.asset_id') }} asc,
            assets.asset_id asc
    ) % settings.folds as fold
from {{ ref('int_assets') }} as assets
cross join {{ ref('settings') }} as settings
where assets.split = 'train'
