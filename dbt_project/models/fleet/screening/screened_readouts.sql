{{ config(materialized='view', tags=['distributed']) }}
{% set rules = screens() %}

select
    {% for number in signal_numbers() %}
        {% set own = conditions_of(rules, number) %}
        {{ 'if(' ~ any_of(own) ~ ', null, signal_' ~ number ~ ') as' if own }} signal_{{ number }},
    {% endfor %}
    asset_id,
    split,
    readout_time,
    is_failure,
    load_id,
    copy_id,
    file_row,
    row_hash
from {{ readouts_for(rules) }}
where {{ any_of(conditions_of(rules, none)) }} is not true
