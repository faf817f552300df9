{{ config(materialized='view') }}

with gauges as (
    select
        asset_id,
        recent_readouts,
        unnest({{ list_of('integer', screened_numbers(['gauge'])) }}) as number,
        unnest(starts_steady) as starts_steady,
        unnest(early_lows) as early_low,
        unnest(recent_lows) as recent_low,
        unnest(recent_highs) as recent_high
    from {{ ref('int_recent_ranges') }}
)

-- Either may be real, so the values stay in use. Only a gauge that is never steady can be stuck.
select
    asset_id,
    number,
    recent_high,
    recent_low = recent_high as is_frozen
from gauges
qualify
    avg(starts_steady) over (partition by number) < 0.1
    and recent_readouts >= 3
    and (
        (is_frozen and recent_high <> 0 and recent_readouts >= 4)
        or (recent_low > 0 and 6 * recent_high < early_low)
    )
