with totals as (
    select * from {{ ref('int_asset_totals') }}
),

retired as (
    select asset_id from {{ ref('stg_actions') }}
    group by asset_id
    having arg_max(action, (action_time, file_row)) = 'retired'
)

select
    totals.*,
    histories.split,
    histories.is_learned_from,
    histories.is_reserved,
    histories.is_held_out,
    {% for number in attribute_numbers() %}
        histories.attribute_{{ number }},
    {% endfor %}
    (totals.ending = 'repair') is true as was_repaired,
    coalesce(totals.ending, 'replacement') = 'replacement' and retired.asset_id is null
        as in_service
from totals
inner join {{ ref('int_asset_histories') }} as histories on totals.asset_id = histories.asset_id
left join retired on totals.asset_id = retired.asset_id
