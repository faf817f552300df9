{{ config(materialized='view') }}

select
    -- A fall is a reset: how much was counted before it is unknown.
    {% for number in counter_numbers() %}
        case when step_{{ number }} >= 0 then step_{{ number }} end as increment_{{ number }},
        increment_{{ number }} / elapsed as rate_{{ number }},
    {% endfor %}
    -- The window index: where each size of window that ends at this readout begins.
    {% for size in (setting("array_to_string(indexed_sizes, ' ')") or '').split() %}
        cast({{ window_start(size) }} as integer) as window_start_{{ size }},
    {% endfor %}
    *
from {{ ref('int_counters_decumulated') }}
