with settings as (
    select * from {{ ref('settings') }}
),

known as (
    select * from {{ ref('int_readouts_labelled') }}
    where actual_class is not null
),

-- Readouts of known class are an asset's first so many, so a count is enough to draw one.
drawn as (
    select
        known.asset_id,
        1 + floor(count(*) * {{ seeded_draw('settings.seed', 'cut', 'known.asset_id') }}) as cut
    from known
    cross join settings
    group by known.asset_id, settings.seed
)

select
    known.asset_id,
    known.split,
    known.readout_number,
    known.actual_class,
    case when known.was_repaired then known.time_left end as actual_remaining_life
from known
inner join drawn on known.asset_id = drawn.asset_id and known.readout_number = drawn.cut
