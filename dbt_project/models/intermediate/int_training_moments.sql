-- depends_on: {{ ref('prepared_checks') }}
with settings as (
    select * from {{ ref('settings') }}
),

-- An asset is scored once, so each weighs the same however many readouts it has.
weighted as (
    select
        *,
        1 / count(*) over (partition by asset_id) as weight
    from {{ ref('int_readouts_labelled') }}
    where split = 'train' and actual_class is not null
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
    window same_outcome as (partition by weighted.actual_class > 0)
)

select
    asset_id,
    readout_number,
    actual_class,
    weight / chance as weight
from chances
where draw < chance
