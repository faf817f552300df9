-- Of the readouts that were given some risk, did about that share end in a repair?
with bands as (
    select * from {{ ref('calibration') }}
),

classes as (
    select * from {{ ref('classes') }}
)

select
    classes.label as horizon,
    bands.readouts,
    bands.predicted_risk,
    bands.observed_share,
    bands.observed_share - bands.predicted_risk as understated_by
from bands
inner join classes on bands.horizon = classes.up_to
order by bands.horizon desc, bands.risk_from asc
