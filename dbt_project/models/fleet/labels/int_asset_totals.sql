{{ config(materialized='by_asset', tags=['distributed']) }}

select
    asset_id,
    count(*) as readouts,
    count(actual_class) as known_readouts,
    max(life) as lives,
    count(*) filter (where was_repaired and number_in_life = 1) as repairs,
    min(readout_time) as first_time,
    max(readout_time) as last_time,
    max_by(observed_until, readout_number) as observed_until,
    {{ last_by('ending', 'readout_number') }} as ending
from {{ ref('int_readouts_labelled') }}
where {{ is_touched() }}
group by asset_id
