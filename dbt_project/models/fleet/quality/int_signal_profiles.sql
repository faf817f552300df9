{{ config(materialized='by_asset', tags=['distributed']) }}
{% set signals = signal_numbers() %}
{% set counters = counter_numbers() %}

-- The lists of cells have an entry for each signal, and the other two for each counter.
select
    asset_id,
    {% for statistic in ['count', 'min', 'max', 'sum'] %}
        {{ list_of('double', for_each(signals, statistic ~ '(signal_#)')) }}
            as cells_{{ statistic }},
    {% endfor %}
    {{ list_of('bigint', for_each(counters, 'count(step_#)')) }} as steps,
    {{ list_of('bigint', for_each(counters, 'count(if(step_# < 0, 1, null))')) }} as falls,
    count(*) as readouts
from {{ ref('int_counters_decumulated') }}
where {{ is_touched() }}
group by asset_id
