{{ config(materialized='view') }}
-- depends_on: {{ ref('prepared_checks') }}
with settings as (
    select * from {{ ref('settings') }}
),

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

-- Validation and test files cut each history at one readout, so there each asset weighs the same.
-- Elsewhere assets are scored as they run, and that would overstate the risk of early failure.
scoring as (
    select count(*) > 0 as is_at_cuts from {{ ref('ledger') }}
    where status = 'loaded' and role in ('labels', 'remaining_life')
),

weighted as (
    select
        readouts.*,
        case
            when scoring.is_at_cuts and 'asset_weights' not in settings.leave_out
                then readouts.share_of_asset
            else count(distinct readouts.asset_id) over () / count(*) over ()
        end as weight,
        readouts.actual_class is not null or 'censored_tails' not in settings.leave_out as is_wanted
    from shared_out as readouts
    cross join settings
    cross join scoring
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
                settings.max_training_rows / 2 * weighted.weight
                / {{ repeatable('sum(weighted.weight) over same_outcome') }}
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
    chances.life,
    chances.age,
    chances.time_left,
    chances.was_repaired,
    chances.actual_class,
    folds.fold,
    folds.is_reserved,
    folds.is_replayed,
    if(chances.draw < chances.chance and chances.is_wanted, chances.weight / chances.chance, 0)
        as weight,
    if(chances.draw < chances.chance, chances.share_of_asset / chances.chance, 0) as share_of_asset
from chances
inner join {{ ref('int_asset_folds') }} as folds on chances.asset_id = folds.asset_id
where chances.draw < chances.chance or folds.is_replayed
