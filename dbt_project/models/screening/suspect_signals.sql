{{ config(tags=['distributed']) }}
{% set signals = screened_numbers(['counter', 'gauge']) %}
{% set gauges = screened_numbers(['gauge']) %}

-- A value that lies apart from all others is a signal's least or greatest, so one pass clears most.
with extremes as (
    select
        {% for number in signals %}
            min(signal_{{ number }}) as low_{{ number }},
            max(signal_{{ number }}) as high_{{ number }},
            {% if number in gauges %}
                avg(cast(signal_{{ number }} <> 0 as integer)) as not_zero_{{ number }},
            {% else %}
                1 as not_zero_{{ number }},
            {% endif %}
        {% endfor %}
        count(*) as readouts
    from {{ ref('stg_readouts') }}
),

listed as (
    select
        {{ list_of('integer', signals) }} as numbers,
        {% for name in ['low', 'high', 'not_zero'] %}
            {{ list_of('double', for_each(signals, name ~ '_#')) }} as {{ name }}s,
        {% endfor %}
        readouts
    from extremes
),

places as (
    select
        *,
        {{ each_of(list_of('integer', range(1, signals | length + 1))) }} as place
    from listed
),

signals as (
    select
        {{ item_of('numbers', 'place') }} as number,
        {{ item_of('lows', 'place') }} as low,
        {{ item_of('highs', 'place') }} as high,
        {{ item_of('not_zeros', 'place') }} as not_zero
    from places
),

judged as (
    select
        number,
        {{ is_missing_value_code('low') }} or {{ is_missing_value_code('high') }} as has_code,
        not_zero > 0.5 and not_zero < 1 as has_rare_zeros
    from signals
)

select * from judged
where has_code or has_rare_zeros
