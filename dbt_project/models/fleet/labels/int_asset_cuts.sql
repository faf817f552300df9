{{ config(materialized='by_asset', tags=['distributed']) }}

select
    known.asset_id,
    known.split,
    known.readout_number,
    known.actual_class,
    case when known.was_repaired then known.time_left end as actual_remaining_life
from {{ ref('int_readouts_labelled') }} as known
cross join {{ ref('settings') }} as settings
where known.actual_class is not null and {{ is_touched() }}
qualify
    row_number() over (partition by known.asset_id order by known.readout_number)
    = 1 + floor(
        count(*) over (partition by known.asset_id)
        * {{ seeded_draw('settings.seed', 'cut', 'known.asset_id') }}
    )
