-- depends_on: {{ ref('prepared_checks') }}
with settings as (
    select * from {{ ref('settings') }}
),

-- An asset is scored once, at any of its readouts, so each asset weighs the same.
shared_out as (
    select
        *,
        1 / if(actual_class is null, count(*) over history, count(actual_class) over history)
            as share_of_asset,
        coalesce(actual_class > 0, false) as is_near_repair
    from {{ ref('int_readouts_labelled') }}
    where split = 'train'
    window history as (partition by asset_id)
),

weighted as (
    select
        readouts.*,
        case
            when readouts.actual_class is null and 'censored_tails' in settings.leave_out then 0
            when 'asset_weights' in settings.leave_out
                then count(distinct readouts.asset_id) over () / count(*) over ()
            else readouts.share_of_asset
        end as weight
    from shared_out as readouts
    cross join settings
),

-- Past the limit, readouts near a repair and the others each get half of the rows.
chances as (
    select
        weighted.*,
        {{ seeded_draw('settings.seed', 'train', 'weighted.asset_id, weighted.readout_number') }}
            as draw,
        case
            when count(*) over () <= settings.max_training_rows then 1
            else least(
                1,
                settings.max_training_rows / 2 * weighted.share_of_asset
                / {{ repeatable('sum(weighted.share_of_asset) over same_outcome') }}
            )
        end as chance
    from weighted
    cross join settings
    window same_outcome as (partition by weighted.is_near_repair)
)

select
    chances.asset_id,
    chances.readout_number,
    chances.readout_time,
    chances.time_left,
    chances.was_repaired,
    chances.actual_class,
    folds.fold,
    folds.is_replayed,
    if(chances.draw < chances.chance, chances.weight / chances.chance, 0) as weight,
    if(chances.draw < chances.chance, chances.share_of_asset / chances.chance, 0) as share_of_asset
from chances
inner join {{ ref('int_asset_folds') }} as folds on chances.asset_id = folds.asset_id
where chances.draw < chances.chance or folds.is_replayed
