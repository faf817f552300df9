{{ config(tags=['distributed']) }}
{% set signals = screened_numbers(['counter', 'gauge']) %}
{% set gauges = screened_numbers(['gauge']) %}

-- One pass clears most signals. Counters pass any number, so only their extremes are looked at.
with counted as (
    select
        {% for number in signals %}
            {% set signal = 'signal_' ~ number %}
            {% if number in gauges %}
                bool_or({{ is_missing_value_code(signal) }}) as has_code_{{ number }},
                avg(cast({{ signal }} = 0 as integer)) as zeros_{{ number }},
            {% else %}
                min({{ signal }}) < 0 or {{ is_missing_value_code('max(' ~ signal ~ ')') }}
                    as has_code_{{ number }},
                0 as zeros_{{ number }},
            {% endif %}
        {% endfor %}
        count(*) as readouts
    from {{ ref('stg_readouts') }}
),

listed as (
    select
        {{ list_of('integer', signals) }} as numbers,
        {{ list_of('boolean', for_each(signals, 'has_code_#')) }} as have_codes,
        {{ list_of('boolean', for_each(signals, 'zeros_# > 0 and zeros_# < 0.5')) }} as have_zeros,
        {{ each_of(list_of('integer', range(1, signals | length + 1))) }} as place
    from counted
),

signals as (
    select
        {{ item_of('numbers', 'place') }} as number,
        {{ item_of('have_codes', 'place') }} as has_code,
        {{ item_of('have_zeros', 'place') }} as has_rare_zeros
    from listed
)

select * from signals
where has_code or has_rare_zeros
