{{ config(materialized='view') }}

with measured as (
    select
        asset_id,
        readout_number,
        unnest(measures, recursive := true)
    from {{ ref('ml_trend_scores') }}
)

select
    measured.asset_id,
    reasons.rank,
    measured.readout_number,
    measured.value
from measured
inner join {{ ref('asset_reasons') }} as reasons using (asset_id, signal, measure)
order by measured.asset_id, reasons.rank, measured.readout_number
