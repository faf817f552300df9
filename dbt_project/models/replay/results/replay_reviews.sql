with limits as (
    {{ best_limits(ref('replay_scores'), 'cutoff') }}
),

later as (
    select * from {{ ref('replay_scores') }}
    where is_later
)

select * from ({{ decided_reviews('later', 'limits', 'cutoff') }})
