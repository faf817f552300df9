{{ config(materialized='view') }}

with gauges as (
    select
        asset_id,
        recent_readouts,
        unnest({{ list_of('integer', screened_numbers(['gauge'])) }}) as number,
        unnest(repeat_shares) as repeat_share,
        unnest(early_lows) as early_low,
        unnest(early_highs) as early_high,
        unnest(recent_lows) as recent_low,
        unnest(recent_highs) as recent_high
    from {{ ref('int_recent_ranges') }}
)

-- Either may be real, so the values stay in use. A coarse gauge repeats itself by chance.
select
    asset_id,
    number,
    recent_high,
    recent_low = recent_high as is_frozen
from gauges
window gauge as (partition by number)
qualify
    avg(repeat_share) over gauge < 0.1
    and recent_readouts >= 3
    and (
        (
            is_frozen
            -- A gauge may rest at the end of its range.
            and recent_high not in (0, early_low, early_high)
            and pow(greatest(0.01, avg(repeat_share) over gauge), recent_readouts - 1) < 1e-5
        )
        or (recent_low > 0 and 6 * recent_high < early_low)
    )
