with assets as (
    select * from {{ ref('int_assets') }}
    where in_service
),

calendar as (
    select * from {{ ref('int_calendar') }}
),

sightings as (
    {% set history = left_by_earlier_runs('int_prediction_history') %}
    {% if history %}
        select
            history.asset_id,
            history.scored_at,
            history.as_of
        from {{ history }} as history
        semi join assets using (asset_id)
        where history.as_of is not null and (select calendar.now from calendar) is null
        union all
    {% endif %}
    select
        asset_id,
        now() as scored_at,
        last_time as as_of
    from assets
),

advances as (
    select
        asset_id,
        scored_at,
        as_of - lag(as_of) over (partition by asset_id order by scored_at) as advance
    from sightings
),

-- Ages have no common clock, so it is how far the average asset has run on, from run to run.
clock as (
    select
        scored_at,
        sum(sum(greatest(advance, 0))) over (order by scored_at)
        / (select count(*) from assets) as reading
    from advances
    group by scored_at
),

since_last_heard as (
    select
        advances.asset_id,
        (select max(latest.reading) from clock as latest) - max(clock.reading) as run_on
    from advances
    inner join clock on advances.scored_at = clock.scored_at
    where coalesce(advances.advance, 1) <> 0
    group by advances.asset_id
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
