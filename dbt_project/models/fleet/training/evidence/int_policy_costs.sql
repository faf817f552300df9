with decided as (
    {{ decided_reviews(ref('ml_review_scores'), ref('int_policy_limits'), 'cutoff') }}
),

-- The forward test's model was followed through earlier lives only to choose its limit.
tested as (
    select * from decided
    where cutoff = 0 or is_later
)

select * from ({{ policy_costs('tested', 'is_later') }})
