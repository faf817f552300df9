{{ config(materialized='view') }}

with settings as (
    select * from {{ ref('settings') }}
),

lives as (
    select * from {{ ref('int_reviewed_lives') }}
),

readouts as not materialized (
    select * from {{ ref('int_readouts_indexed') }}
),

spans as (
    select
        cutoff,
        {{ to_six_decimals('watched_until - seen_from') }} as span,
        count(*) as lives,
        count_if(not was_repaired) as censored,
        count_if((ending = 'replacement') is true) as replaced
    from lives
    where counts_in_rates and not is_later
    group by all
),

at_risk as (
    select
        *,
        sum(lives) over (partition by cutoff order by span desc) as watched
    from spans
),

-- Past the span by which planned work has ended half of the lives, too few are left to show what
-- would have happened without it. That work then stays, under every policy.
tended as (
    select
        *,
        product(1 - replaced / watched) over (partition by cutoff order by span) < 0.499 as stays
    from at_risk
),

-- The Kaplan-Meier chance that a life is still watched after each span. The lives that are stand
-- in for those that are not (Robins and Rotnitzky, 1992), each for ten at most.
in_view as (
    select
        cutoff,
        span,
        min(if(stays, span, null)) over (partition by cutoff) as work_stays_from,
        greatest(0.1, {{ repeatable(
            'product(1 - (censored - if(stays, replaced, 0)) / watched) over rising'
        ) }}) as share
    from tended
    window rising as (partition by cutoff order by span)
),

staying as (
    select distinct
        cutoff,
        work_stays_from
    from in_view
),

-- A review answers for the time from its own notice to the next one's. Before a life's first
-- review nothing can be decided, and that time gets a row with no review.
periods as (
    select
        lives.*,
        lives.review_origin + numbers.review * settings.review_every as on_the_grid,
        if(numbers.review < lives.first_review, null, on_the_grid) as reviewed_at,
        coalesce(reviewed_at + settings.notice, lives.seen_from) as starts_at,
        on_the_grid + settings.review_every + settings.notice as ends_at,
        {{ to_six_decimals('lives.watched_until - starts_at') }} as time_left,
        lives.watched_until <= ends_at + 5e-7
        and (time_left > 0 or reviewed_at is null) as is_last
    from lives
    cross join settings
    cross join
        unnest(range(lives.first_review - 1, greatest(lives.first_review, lives.end_review)))
            as numbers (review)
    where lives.is_drawn
),

later_days as (
    select distinct reviewed_at from periods
    where is_later
),

times as (
    select distinct readout_time from readouts
),

-- As in a build on that day, time is counted from the fleet's latest readout.
later_reviews as (
    select
        days.reviewed_at,
        times.readout_time as clock,
        cutoffs.cutoff
    from later_days as days
    asof inner join times on days.reviewed_at + 5e-7 >= times.readout_time
    asof inner join {{ ref('int_cutoffs') }} as cutoffs
        on days.reviewed_at + 5e-7 >= cutoffs.known_until
)

select
    coalesce(later_reviews.cutoff, periods.cutoff) as cutoff,
    periods.is_later,
    periods.asset_id,
    periods.life,
    periods.reviewed_at,
    readouts.readout_number,
    if(periods.is_later, 0, folds.fold) as fold,
    if(settings.calendar_seconds is null, 0, {{ to_six_decimals(
        'coalesce(later_reviews.clock, periods.reviewed_at) - readouts.readout_time'
    ) }}) as quiet_for,
    (periods.logged_at <= periods.reviewed_at + 5e-7) is true as is_renewed,
    {{ to_six_decimals('periods.starts_at - periods.began_at') }} as age,
    periods.time_left,
    periods.was_repaired,
    greatest(0, least(periods.time_left, {{ to_six_decimals('ends_at - starts_at') }}))
        as running_time,
    periods.was_repaired and periods.is_last as has_failed,
    (periods.ending = 'replacement') is true and periods.is_last as was_replaced,
    was_replaced and (
        periods.is_later
        or periods.watched_until - periods.seen_from + 5e-7 >= staying.work_stays_from
    ) is true as is_still_replaced,
    1 / periods.chance as stands_for,
    if(periods.counts_in_rates, stands_for, 0)
    / if(periods.is_later or periods.is_a_cross_section, 1, coalesce(in_view.share, 1)) as weight
from periods
cross join settings
left join later_reviews on periods.is_later and periods.reviewed_at = later_reviews.reviewed_at
left join {{ ref('int_asset_folds') }} as folds
    on periods.cutoff = folds.cutoff and periods.asset_id = folds.asset_id
left join staying on periods.cutoff = staying.cutoff
asof left join in_view
    on periods.cutoff = in_view.cutoff and periods.starts_at - periods.seen_from >= in_view.span
asof left join readouts
    on periods.asset_id = readouts.asset_id and periods.reviewed_at + 5e-7 >= readouts.readout_time
