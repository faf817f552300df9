with dealt as (
    -- Dealt like cards, repaired assets first, so that every fold gets its share of failures.
    select
        assets.asset_id,
        row_number() over (
            order by
                assets.was_repaired desc,
                {{ seeded_draw('settings.seed', 'fold', 'assets.asset_id') }} asc,
                assets.asset_id asc
        ) as card,
        -- Whole histories are replayed for as many assets as the limit on rows allows.
        sum(assets.readouts) over (
            order by
                {{ seeded_draw('settings.seed', 'replay', 'assets.asset_id') }},
                assets.asset_id
        ) - assets.readouts < settings.max_training_rows as is_replayed
    from {{ ref('int_assets') }} as assets
    cross join {{ ref('settings') }} as settings
    where assets.split = 'train'
)

select
    *,
    1 + card % 5 as fold
from dealt
