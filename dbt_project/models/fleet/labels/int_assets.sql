with totals as (
    select * from {{ ref('int_asset_totals') }}
),

retired as (
    select asset_id from {{ ref('int_actions') }}
    group by asset_id
    having arg_max(action, (action_time, file_row)) = 'retired'
),

-- Each value holds from the first readout at or after its time.
attribute_changes as (
    select
        changes.asset_id,
        list(struct_pack(
            {% for number in attribute_numbers() %}
                attribute_{{ number }} := changes.attribute_{{ number }},
            {% endfor %}
            readout_number := readouts.readout_number
        ) order by changes.since) as attribute_changes
    from {{ ref('int_attribute_changes') }} as changes
    asof inner join {{ ref('int_readouts_indexed') }} as readouts
        on changes.asset_id = readouts.asset_id and changes.since <= readouts.readout_time
    group by changes.asset_id
)

select
    totals.*,
    histories.split,
    histories.is_learned_from,
    histories.is_reserved,
    histories.is_held_out,
    histories.signature,
    {% for number in attribute_numbers() %}
        histories.attribute_{{ number }},
    {% endfor %}
    attribute_changes.attribute_changes,
    (totals.ending = 'repair') is true as was_repaired,
    coalesce(totals.ending, 'replacement') = 'replacement' and retired.asset_id is null
        as in_service
from totals
inner join {{ ref('int_asset_histories') }} as histories on totals.asset_id = histories.asset_id
left join attribute_changes on totals.asset_id = attribute_changes.asset_id
left join retired on totals.asset_id = retired.asset_id
