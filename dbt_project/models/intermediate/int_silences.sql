with assets as (
    select * from {{ ref('int_assets') }}
    where in_service
),

-- With dates, the fleet has one clock. A date in the future is a mistake, and does not move it.
calendar as (
    select max(assets.last_time) as now
    from {{ ref('int_assets') }} as assets
    cross join {{ ref('settings') }} as settings
    where assets.last_time * settings.calendar_seconds < epoch(now()) + 86400
),

arrivals as (
    select
        readouts.asset_id,
        ledger.loaded_at,
        max(readouts.readout_time) as last_time
    from {{ ref('stg_readouts') }} as readouts
    inner join {{ ref('ledger') }} as ledger on readouts.load_id = ledger.load_id
    semi join assets on readouts.asset_id = assets.asset_id
    group by all
),

advances as (
    select
        asset_id,
        loaded_at,
        greatest(0, last_time - max(last_time) over earlier) as advance
    from arrivals
    window earlier as (
        partition by asset_id order by loaded_at rows between unbounded preceding and 1 preceding
    )
),

-- Ages have no common clock, so it is how far the average asset has run on, from run to run.
clock as (
    select
        loaded_at,
        sum(sum(advance)) over (order by loaded_at) / (select count(*) from assets) as reading
    from advances
    group by loaded_at
),

since_last_heard as (
    select
        arrivals.asset_id,
        (select max(latest.reading) from clock as latest) - max(clock.reading) as run_on
    from arrivals
    inner join clock on arrivals.loaded_at = clock.loaded_at
    group by arrivals.asset_id
)

select
    assets.asset_id,
    round(coalesce(calendar.now - assets.last_time, since_last_heard.run_on), 6) as silent_for
from assets
inner join since_last_heard on assets.asset_id = since_last_heard.asset_id
cross join calendar
cross join {{ ref('settings') }} as settings
where silent_for > coalesce(settings.silent_after, greatest(
    settings.horizons[-1],
    3 * (assets.last_time - assets.first_time) / greatest(assets.readouts - 1, 1)
))
