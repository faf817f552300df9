{{ config(materialized='view') }}

select
    {% for number in counter_numbers() %}
        increment_{{ number }} / elapsed as rate_{{ number }},
    {% endfor %}
    *
from {{ ref('int_counters_decumulated') }}
