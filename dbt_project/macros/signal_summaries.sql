{# From `readouts`: each gauge's value and each counter's lifetime rate, with a trailing comma. #}
{% macro summary_values() %}
    {% set counters = counter_numbers() %}
    {% for number in signal_numbers() %}
        readouts.signal_{{ number }}{{ ' / nullif(readouts.age, 0)' if number in counters }}
            as value_{{ number }},
    {% endfor %}
{% endmacro %}


{# The `summary_values` of `rows`, as one row for each `key` and signal. #}
{% macro summary_cells(rows, key) -%}
{%- set signals = signal_numbers() -%}
(
    select
        {{ key }},
        unnest({{ list_of('integer', signals) }}) as number,
        unnest({{ list_of('double', for_each(signals, 'value_#')) }}) as value
    from {{ rows }}
)
{%- endmacro %}


{# The median and spread of the `value` of `cells`, for each `key` and `number`. #}
{% macro signal_summaries(cells, key) -%}
select
    {{ key }},
    number,
    count(value) as sampled,
    median(value) as median,
    -- A signal that is nearly always one value has no interquartile range.
    coalesce(
        nullif(quantile_cont(value, 0.75) - quantile_cont(value, 0.25), 0),
        if(min(value) = max(value), 0, {{ repeatable('stddev_pop(value)') }})
    ) as spread
from {{ cells }} as cells
group by {{ key }}, number
{%- endmacro %}
