with assets as (
    select
        *,
        -- By the id alone, so that no seed or later file moves an asset into or out of the reserve.
        count(*) over () >= 25 and {{ seeded_draw(0, 'reserve', 'asset_id') }} < 0.2 as is_reserved
    from {{ ref('int_assets') }}
    where split = 'train'
),

-- Dealt like cards, repaired assets first, so that every fold gets its share of failures.
dealt as (
    select
        assets.asset_id,
        assets.is_reserved,
        row_number() over (
            order by
                assets.repairs desc,
                {{ seeded_draw('settings.seed', 'fold', 'assets.asset_id') }} asc,
                assets.asset_id asc
        ) as card,
        -- Whole histories are replayed for as many assets as the limit on rows allows.
        sum(assets.readouts) over (
            order by
                {{ seeded_draw('settings.seed', 'replay', 'assets.asset_id') }},
                assets.asset_id
        ) - assets.readouts < settings.max_training_rows as is_replayed
    from assets
    cross join {{ ref('settings') }} as settings
)

select
    *,
    case
        when is_reserved then 1
        when not bool_or(is_reserved) over () then 1 + card % 5
        else 2 + row_number() over (partition by is_reserved order by card) % 4
    end as fold
from dealt
