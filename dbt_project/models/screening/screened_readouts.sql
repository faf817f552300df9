{{ config(materialized='view', tags=['distributed']) }}
{% set rules = screens() %}

select
    {% for number in signal_numbers() %}
        {% set own = conditions_of(rules, number) %}
        {% if own %}
            if({{ any_of(own) }}, null, readouts.signal_{{ number }}) as signal_{{ number }},
        {% else %}
            signal_{{ number }},
        {% endif %}
    {% endfor %}
    asset_id,
    split,
    readout_time,
    is_failure,
    load_id,
    copy_id,
    file_row,
    row_hash
from {{ ref('stg_readouts') }} as readouts
where not {{ any_of(conditions_of(rules, none)) }}
