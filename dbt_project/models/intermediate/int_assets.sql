-- depends_on: {{ ref('input_checks') }}
with settings as (
    select * from {{ ref('settings') }}
),

histories as (
    select * from {{ ref('asset_inventory') }}
    where readouts > 0
),

outcomes as (
    select * from {{ ref('stg_outcomes') }}
),

attributes as (
    select * from {{ ref('stg_attributes') }}
),

labelled_sets as (
    select count(*) as files from {{ ref('loads') }}
    where role in ('labels', 'remaining_life')
),

assigned as (
    select
        histories.*,
        histories.split = 'train' as has_history_outcome,
        histories.split = 'train'
        and labelled_sets.files = 0
        and {{ seeded_draw('settings.seed', 'hold out', 'histories.asset_id') }}
        < settings.held_out_share as is_held_out,
        histories.split = 'train' and settings.run_to_failure as ran_to_failure
    from histories
    cross join settings
    cross join labelled_sets
)

select
    assigned.asset_id,
    assigned.is_held_out,
    assigned.readouts,
    assigned.first_time,
    assigned.last_time,
    {% for number in attribute_numbers() %}
        attributes.attribute_{{ number }},
    {% endfor %}
    case when assigned.is_held_out then 'test' else assigned.split end as split,
    coalesce(outcomes.was_repaired, assigned.ran_to_failure) as was_repaired,
    -- With no outcome row, an asset is only known to have lasted until its last readout.
    case
        when assigned.has_history_outcome
            then greatest(outcomes.observed_until, assigned.last_time)
    end as observed_until
from assigned
left join outcomes on assigned.asset_id = outcomes.asset_id
left join attributes
    on assigned.asset_id = attributes.asset_id and assigned.split = attributes.split
