with scores as (
    select
        * exclude (reasons),
        'hazard' as model,
        cast(null as integer) as chosen_class
    from {{ ref('ml_scores') }}
)

{{ decide('scores', ref('cost_matrix')) }}
