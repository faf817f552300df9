select
    {{ as_time('reviews.reviewed_at') }} as reviewed_at,
    reviews.asset_id,
    cast(null as varchar) as component,
    reviews.is_due,
    {{ risk_columns('reviews.probabilities') }}
    reviews.remaining_life,
    reviews.remaining_life_low,
    reviews.remaining_life_high,
    {{ as_time('trainings.known_until') }} as trained_at
from {{ ref('replay_reviews') }} as reviews
inner join {{ ref('replay_trainings') }} as trainings on reviews.cutoff = trainings.cutoff
where reviews.reviewed_at is not null
order by reviews.reviewed_at, reviews.asset_id
