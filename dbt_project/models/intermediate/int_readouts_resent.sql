{{ config(materialized='by_asset', tags=['distributed']) }}
-- depends_on: {{ ref('int_asset_histories') }}
{% set signals = signal_numbers() %}
{# In long form, each load brings only some of a readout's signals. #}
{% set is_long_form = setting('is_long_form') %}

with readouts as {{ not_materialized() }} (
    select * from {{ ref('stg_readouts') }}
    where {{ is_touched() }}
),

repeated as (
    select
        asset_id,
        readout_time
    from readouts
    group by asset_id, readout_time
    having count(*) > 1
),

copies as (
    select readouts.* from readouts
    semi join repeated using (asset_id, readout_time)
)

select
    asset_id,
    readout_time,
    {% for number in signals %}
        {{ (last_known_by if is_long_form else last_by)('signal_' ~ number, 'load_id') }}
            as signal_{{ number }},
    {% endfor %}
    max(load_id) as load_id,
    {% if is_long_form %}
        {{ any_of(for_each(signals, 'min(signal_#) < max(signal_#)')) }} is true as is_conflict
    {% else %}
        min(row_hash) < max(row_hash) as is_conflict
    {% endif %}
from copies
group by asset_id, readout_time
