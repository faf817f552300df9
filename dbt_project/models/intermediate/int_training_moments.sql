{{ config(materialized='view', tags=['distributed']) }}
-- depends_on: {{ ref('prepared_checks') }}

with readouts as (
    select
        readouts.*,
        1 / if(readouts.actual_class is null, assets.readouts, assets.known_readouts) as share
    from {{ ref('int_readouts_labelled') }} as readouts
    inner join {{ ref('int_assets') }} as assets on readouts.asset_id = assets.asset_id
    where readouts.split = 'train'
),

-- Past the limit, readouts near a repair and the others each get half of the rows.
chances as (
    select
        readouts.*,
        if(weights.is_by_asset, readouts.share, weights.even_weight) as own_weight,
        readouts.actual_class is not null or weights.takes_censored_tails as is_wanted,
        {{ seeded_draw('settings.seed', 'train', 'readouts.asset_id, readouts.readout_number') }}
            as draw,
        if(weights.takes_all, 1, least(1, settings.max_training_rows / 2 * own_weight / if(
            readouts.actual_class > 0, weights.weight_near_repair, weights.weight_of_others
        ))) as chance
    from readouts
    cross join {{ ref('int_training_weights') }} as weights
    cross join {{ ref('settings') }} as settings
)

select
    chances.asset_id,
    chances.readout_number,
    chances.readout_time,
    chances.life,
    chances.age,
    chances.time_left,
    chances.was_repaired,
    chances.actual_class,
    folds.fold,
    folds.is_reserved,
    folds.is_replayed,
    if(chances.draw < chances.chance and chances.is_wanted, chances.own_weight / chances.chance, 0)
        as weight,
    if(chances.draw < chances.chance, chances.share / chances.chance, 0) as share_of_asset
from chances
inner join {{ ref('int_asset_folds') }} as folds on chances.asset_id = folds.asset_id
where chances.draw < chances.chance or folds.is_replayed
