{{ config(materialized='by_asset') }}
-- depends_on: {{ ref('int_asset_histories') }}
{% set signals = signal_numbers() %}
{# In long form, each load brings only some of a readout's signals. #}
{% set is_long_form = setting('is_long_form') %}

with readouts as not materialized (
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
)

select
    asset_id,
    readout_time,
    {% for number in signals %}
        arg_max{{ '' if is_long_form else '_null' }}(signal_{{ number }}, load_id)
            as signal_{{ number }},
    {% endfor %}
    max(load_id) as load_id,
    {% if is_long_form %}
        {% for number in signals %}
            (min(signal_{{ number }}) < max(signal_{{ number }})) is true or
        {% endfor %}
        false as is_conflict
    {% else %}
        min(row_hash) < max(row_hash) as is_conflict
    {% endif %}
from readouts
semi join repeated using (asset_id, readout_time)
group by asset_id, readout_time
