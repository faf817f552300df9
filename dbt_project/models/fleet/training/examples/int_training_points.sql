{{ config(materialized='view', tags=['distributed']) }}
-- depends_on: {{ ref('data_checks') }}

with settings as (
    select * from {{ ref('settings') }}
),

longest as (
    select max(up_to) as horizon from {{ ref('classes') }}
    where class > 0
),

known as (
    select
        lives.cutoff,
        readouts.asset_id,
        readouts.readout_number,
        lives.life,
        readouts.number_in_life,
        readouts.age,
        readouts.actual_class,
        lives.readouts as readouts_in_life,
        lives.was_repaired,
        greatest(0, {{ to_six_decimals('lives.watched_until - readouts.readout_time') }})
            as time_left
    from {{ ref('int_readouts_labelled') }} as readouts
    inner join {{ ref('int_known_lives') }} as lives
        on readouts.asset_id = lives.asset_id and readouts.life = lives.recorded_life
    inner join {{ ref('int_cutoffs') }} as cutoffs on lives.cutoff = cutoffs.cutoff
    where
        cutoffs.is_trained
        and readouts.readout_time between lives.first_time and lives.last_time
        and not (readouts.is_too_late and lives.was_repaired)
),

grouped as {{ not_materialized() }} (
    select
        known.*,
        known.was_repaired and known.time_left <= longest.horizon as is_near_repair
    from known
    cross join longest
    cross join settings
    where known.was_repaired or known.time_left >= longest.horizon or settings.takes_censored_tails
),

sizes as (
    select
        cutoff,
        is_near_repair,
        count(*) as own_rows,
        sum(count(*)) over (partition by cutoff) as all_rows
    from grouped
    group by cutoff, is_near_repair
),

-- Past the limit, readouts near a repair and the others each get half of the rows.
chances as (
    select
        grouped.*,
        {{ sampling_chance('sizes.own_rows', 'sizes.all_rows', 'settings.max_training_rows') }}
            as chance,
        {{ seeded_draw('settings.seed', 'train', 'grouped.asset_id, grouped.readout_number') }}
            as draw
    from grouped
    inner join sizes
        on grouped.cutoff = sizes.cutoff and grouped.is_near_repair = sizes.is_near_repair
    cross join settings
)

select
    chances.cutoff,
    chances.asset_id,
    chances.readout_number,
    chances.life,
    chances.number_in_life,
    chances.readouts_in_life,
    chances.age,
    chances.time_left,
    chances.was_repaired,
    folds.fold,
    1 / chances.chance as weight,
    -- These two are for the one-shot benchmark, which only the model of all the data enters.
    if(chances.cutoff = 0, chances.actual_class, null) as actual_class,
    if(chances.cutoff = 0, 1 / chances.chance / if(
        chances.actual_class is null, assets.readouts, assets.known_readouts
    ), 0) as share_of_asset
from chances
inner join {{ ref('int_asset_folds') }} as folds
    on chances.cutoff = folds.cutoff and chances.asset_id = folds.asset_id
inner join {{ ref('int_assets') }} as assets on chances.asset_id = assets.asset_id
where chances.draw < chances.chance
