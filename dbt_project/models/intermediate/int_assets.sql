with lives as (
    select
        asset_id,
        count(*) as readouts,
        max(life) as lives,
        count(*) filter (where was_repaired and number_in_life = 1) as repairs,
        min(readout_time) as first_time,
        max(readout_time) as last_time,
        arg_max(age, readout_number) as age,
        arg_max(observed_until, readout_number) as observed_until,
        arg_max_null(ending, readout_number) as ending
    from {{ ref('int_readouts_labelled') }}
    group by asset_id
),

retired as (
    select asset_id from {{ ref('stg_actions') }}
    group by asset_id
    having arg_max(action, (action_time, file_row)) = 'retired'
)

select
    lives.*,
    histories.split,
    histories.is_held_out,
    {% for number in attribute_numbers() %}
        histories.attribute_{{ number }},
    {% endfor %}
    (lives.ending = 'repair') is true as was_repaired,
    coalesce(lives.ending, 'replacement') = 'replacement' and retired.asset_id is null as in_service
from lives
inner join {{ ref('int_asset_histories') }} as histories on lives.asset_id = histories.asset_id
left join retired on lives.asset_id = retired.asset_id
