with assets as (
    select * from {{ ref('int_assets') }}
),

decisions as (
    select * from {{ ref('int_deployed_decisions') }}
),

classes as (
    select * from {{ ref('classes') }}
)

select
    assets.asset_id,
    assets.split,
    not assets.was_repaired as in_service,
    assets.last_time as as_of,
    decisions.predicted_class,
    classes.label as call_in,
    decisions.failure_risk,
    decisions.expected_saving,
    decisions.model
from assets
inner join decisions
    on assets.asset_id = decisions.asset_id and assets.readouts = decisions.readout_number
inner join classes on decisions.predicted_class = classes.class
order by assets.asset_id
