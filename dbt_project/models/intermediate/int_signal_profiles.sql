{{ config(materialized='by_asset') }}
{% set signals = signal_numbers() %}
{% set counters = counter_numbers() %}

-- Each list has an entry for each signal.
select
    asset_id,
    {% for statistic in ['count', 'min', 'max', 'sum'] %}
        cast([
            {% for number in signals %}
                {{ statistic }}(signal_{{ number }}),
            {% endfor %}
        ] as double[]) as cells_{{ statistic }},
    {% endfor %}
    {% for series in ['step', 'increment'] %}
        cast([
            {% for number in signals %}
                {{ 'count(' ~ series ~ '_' ~ number ~ ')' if number in counters else 'null' }},
            {% endfor %}
        ] as bigint[]) as {{ series }}s,
    {% endfor %}
    count(*) as readouts
from {{ ref('int_counters_decumulated') }}
where {{ is_touched() }}
group by asset_id
