select
    {% for number in attribute_numbers() %}
        arg_max(attribute_{{ number }}, (coalesce(until, as_of), load_id))
            as attribute_{{ number }},
    {% endfor %}
    asset_id,
    split
from {{ source('wearhouse_raw', 'attributes') }}
where asset_id is not null
group by asset_id, split
