{{ config(materialized='by_asset', tags=['distributed']) }}
-- depends_on: {{ ref('int_asset_histories') }}
{% set signals = signal_numbers() %}

with readouts as {{ not_materialized() }} (
    select * from {{ ref('screened_readouts') }}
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

-- A blank cell corrects nothing.
select
    asset_id,
    readout_time,
    {% for number in signals %}
        {{ last_known_by('signal_' ~ number, 'load_id') }} as signal_{{ number }},
    {% endfor %}
    max(load_id) as load_id,
    {{ any_of(for_each(signals, 'min(signal_#) < max(signal_#)')) }} is true as is_conflict
from copies
group by asset_id, readout_time
