{{ config(materialized='by_asset', tags=['distributed'], meta={
    'cache_key': {'settings': 'review_every'}
}) }}

with gaps as (
    select
        asset_id,
        readout_time,
        filled_signals
    from {{ ref('int_gaps_filled') }}
    where {{ is_touched() }}
),

assets as (
    select assets.* from {{ ref('int_asset_totals') }} as assets
    semi join gaps on assets.asset_id = gaps.asset_id and assets.last_time = gaps.readout_time
),

cells as (
    select
        gaps.asset_id,
        gaps.readout_time,
        assets.readouts,
        assets.readouts - places.readout_number as readouts_after,
        {{ each_of('gaps.filled_signals') }} as number
    from gaps
    inner join assets on gaps.asset_id = assets.asset_id
    inner join {{ ref('int_readouts_indexed') }} as places
        on gaps.asset_id = places.asset_id and gaps.readout_time = places.readout_time
),

marked as (
    select
        *,
        row_number() over (partition by asset_id, number order by readouts_after)
        = readouts_after + 1 as is_trailing
    from cells
),

signals as (
    select
        asset_id,
        number,
        min(readouts) as readouts,
        count(*) as blanks,
        count(*) filter (where is_trailing) as trailing_blanks,
        min(readout_time) filter (where is_trailing) as since,
        max(readout_time) as last_time
    from marked
    group by asset_id, number
)

-- Blank for half a review period or more, and for longer than its earlier gaps can explain.
select
    signals.asset_id,
    signals.number,
    signals.since
from signals
cross join {{ ref('settings') }} as settings
where
    signals.trailing_blanks >= 3
    and 2 * (signals.last_time - signals.since) >= settings.review_every
    and pow(
        (signals.blanks - signals.trailing_blanks + 1)
        / (signals.readouts - signals.trailing_blanks + 2),
        signals.trailing_blanks
    ) < 1e-5
