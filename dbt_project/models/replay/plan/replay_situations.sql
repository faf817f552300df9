with numbers as (
    select
        first_review,
        unnest(range(reviews)) as review
    from {{ ref('replay_plan') }}
),

reviews as (
    select numbers.first_review + numbers.review * settings.review_every as reviewed_at
    from numbers
    cross join {{ ref('settings') }} as settings
),

failures as (
    select
        ends.ended_at,
        sum(count(*)) over (order by ends.ended_at) as failures
    from {{ ref('int_life_ends') }} as ends
    semi join {{ ref('int_assets') }} using (asset_id)
    where ends.ending = 'repair'
    group by ends.ended_at
),

-- Enough for a median.
sampled as (
    select assets.asset_id from {{ ref('int_assets') }} as assets
    where assets.is_learned_from and {{ setting('retrains_on_drift') is true }}
    order by {{ seeded_draw(0, 'summary', 'assets.asset_id') }}, assets.asset_id
    limit 3000
),

in_service as (
    select
        reviews.reviewed_at,
        readouts.asset_id,
        readouts.readout_number
    from reviews
    cross join sampled
    asof inner join {{ ref('int_readouts_indexed') }} as readouts
        on sampled.asset_id = readouts.asset_id and reviews.reviewed_at >= readouts.readout_time
    where
        coalesce(readouts.ending, 'replacement') = 'replacement'
        or readouts.observed_until > reviews.reviewed_at
),

measured as (
    select
        {{ summary_values() }}
        in_service.reviewed_at
    from {{ ref('int_counters_decumulated') }} as readouts
    inner join in_service using (asset_id, readout_number)
),

summaries as (
    {{ signal_summaries(summary_cells('measured', 'reviewed_at'), 'reviewed_at') }}
)

select
    reviews.reviewed_at,
    cast(coalesce(failures.failures, 0) as bigint) as failures,
    summaries.number,
    summaries.median,
    summaries.spread
from reviews
asof left join failures on reviews.reviewed_at >= failures.ended_at
left join summaries on reviews.reviewed_at = summaries.reviewed_at
