with settings as (
    select * from {{ ref('settings') }}
),

fleet as (
    select
        count(*) as assets,
        cast(sum(readouts) as bigint) as readouts,
        sum(readouts_near_repair) as readouts_near_repair,
        sum(readouts_near_repair / greatest(known_readouts, 1)) as shares_near_repair,
        sum(sign(known_readouts) + (readouts - known_readouts) / readouts) as shares
    from {{ ref('int_assets') }}
    where split = 'train'
),

-- Validation and test files cut each history at one readout, so there each asset weighs the same.
-- Elsewhere assets are scored as they run, and that would overstate the risk of early failure.
scoring as (
    select count(*) > 0 as is_at_cuts from {{ ref('ledger') }}
    where status = 'loaded' and role in ('labels', 'remaining_life')
),

weights as (
    select
        scoring.is_at_cuts and 'asset_weights' not in settings.leave_out as is_by_asset,
        fleet.assets / fleet.readouts as even_weight,
        if(is_by_asset, fleet.shares, fleet.assets) as total,
        if(is_by_asset, fleet.shares_near_repair, fleet.readouts_near_repair * even_weight) as near,
        fleet.readouts <= settings.max_training_rows as takes_all,
        'censored_tails' not in settings.leave_out as takes_censored_tails
    from fleet
    cross join scoring
    cross join settings
)

select
    * exclude (total, near),
    {{ repeatable('near') }} as weight_near_repair,
    {{ repeatable('total - near') }} as weight_of_others
from weights
