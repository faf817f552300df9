{# Spark works this out too slowly to do so for each reader. #}
{{ config(materialized='view' if target.type == 'duckdb' else 'by_asset', tags=['distributed']) }}

select
    {% for number in counter_numbers() %}
        increment_{{ number }} / elapsed as rate_{{ number }},
    {% endfor %}
    *
from {{ ref('int_counters_decumulated') }}
