{{ config(materialized='view') }}

with settings as (
    select * from {{ ref('settings') }}
),

lives as (
    select * from {{ ref('int_known_lives') }}
),

cutoffs as (
    select * from {{ ref('int_cutoffs') }}
    where is_trained
),

-- Each model is followed through the lives that it learned from, and then through what came later.
followed as (
    select
        lives.*,
        false as is_later,
        if(settings.calendar_seconds is null, 0, lives.clock) as review_origin,
        lives.watched_until as listed_until
    from lives
    semi join cutoffs on lives.cutoff = cutoffs.cutoff
    cross join settings
    union all
    select
        lives.* replace (1 as cutoff, greatest(cutoffs.known_until, lives.seen_from) as seen_from),
        true as is_later,
        cutoffs.known_until as review_origin,
        least(lives.clock + 1e-6, if(
            lives.ending in ('repair', 'retirement'),
            lives.logged_at,
            lead(lives.first_time) over (partition by lives.asset_id order by lives.life)
        )) as listed_until
    from lives
    inner join cutoffs on cutoffs.cutoff = 1
    where lives.cutoff = 0
    qualify listed_until > cutoffs.known_until
),

sized as (
    select
        followed.*,
        cast(ceil({{ to_six_decimals(
            '(greatest(first_time, seen_from) - review_origin) / review_every'
        ) }} - 5e-7) as bigint) as first_review,
        cast(ceil(
            (followed.listed_until - 5e-7 - followed.review_origin) / settings.review_every
        ) as bigint) as end_review,
        1 + greatest(0, end_review - first_review) as reviews
    from followed
    cross join settings
)

select
    sized.*,
    -- Past the limit, lives that failed and the others each get half of the reviews.
    if(sized.is_later and {{ is_replay() }}, 1, {{ sampling_chance(
        'sum(reviews) over (partition by cutoff, is_later, was_repaired)',
        'sum(reviews) over (partition by cutoff, is_later)',
        '(2 * max_training_rows)'
    ) }}) as chance,
    {{ seeded_draw('settings.seed', 'review', 'sized.asset_id, sized.life') }} < chance as is_drawn,
    -- A life of unknown start is shorter than it really was, so it counts only if it is needed.
    sized.is_later or sized.is_start_known or 2 * count_if(
        sized.was_repaired and sized.is_start_known
    ) over stretch < count_if(sized.was_repaired) over stretch as counts_in_rates,
    -- A gap in the log cuts many lives short at their start. The rest show every age in its share.
    bool_or(sized.follows_a_gap) over stretch
    and 4 * count_if(sized.is_start_known) over stretch >= count(*) over stretch
    and 2 * count_if(sized.was_repaired and sized.is_start_known) over stretch
    < count_if(sized.was_repaired) over stretch as is_a_cross_section
from sized
cross join settings
window stretch as (partition by sized.cutoff, sized.is_later)
