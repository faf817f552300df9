{{ config(materialized='view') }}
-- depends_on: {{ ref('prepared_checks') }}
with settings as (
    select * from {{ ref('settings') }}
),

-- Totals are joined and not taken over windows, which would hold every readout in memory.
readouts as not materialized (
    select * from {{ ref('int_readouts_labelled') }}
    where split = 'train'
),

histories as (
    select
        asset_id,
        count(*) as readouts,
        count(actual_class) as known_readouts
    from readouts
    group by asset_id
),

fleet as (
    select
        count(*) as assets,
        sum(histories.readouts) as readouts
    from histories
),

-- Validation and test files cut each history at one readout, so there each asset weighs the same.
-- Elsewhere assets are scored as they run, and that would overstate the risk of early failure.
scoring as (
    select count(*) > 0 as is_at_cuts from {{ ref('ledger') }}
    where status = 'loaded' and role in ('labels', 'remaining_life')
),

weighted as not materialized (
    select
        readouts.*,
        1 / if(readouts.actual_class is null, histories.readouts, histories.known_readouts)
            as share_of_asset,
        coalesce(readouts.actual_class > 0, false) as is_near_repair,
        case
            when scoring.is_at_cuts and 'asset_weights' not in settings.leave_out
                then share_of_asset
            else fleet.assets / fleet.readouts
        end as weight,
        readouts.actual_class is not null or 'censored_tails' not in settings.leave_out as is_wanted
    from readouts
    inner join histories on readouts.asset_id = histories.asset_id
    cross join settings
    cross join scoring
    cross join fleet
),

outcomes as (
    select
        is_near_repair,
        {{ repeatable('sum(weight)') }} as weight
    from weighted
    group by is_near_repair
),

-- Past the limit, readouts near a repair and the others each get half of the rows.
chances as (
    select
        weighted.*,
        {{ seeded_draw('settings.seed', 'train', 'weighted.asset_id, weighted.readout_number') }}
            as draw,
        case
            when fleet.readouts <= settings.max_training_rows then 1
            else least(1, settings.max_training_rows / 2 * weighted.weight / outcomes.weight)
        end as chance
    from weighted
    inner join outcomes on weighted.is_near_repair = outcomes.is_near_repair
    cross join settings
    cross join fleet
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
