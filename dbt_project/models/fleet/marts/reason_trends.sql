{{ config(materialized='view', tags=['static']) }}

with measured as (
    select
        asset_id,
        readout_number,
        unnest(measures) as found
    from {{ ref('ml_trend_scores') }}
)

select
    measured.asset_id,
    reasons.rank,
    measured.readout_number,
    measured.found['value'] as value
from measured
inner join {{ ref('asset_reasons') }} as reasons
    on
        measured.asset_id = reasons.asset_id
        and measured.found['signal'] = reasons.signal
        and measured.found['measure'] = reasons.measure
order by measured.asset_id, reasons.rank, measured.readout_number
