with scores as (
    select
        *,
        cast(null as integer) as chosen_class
    from {{ ref('ml_probabilities') }}
)

{{ decide('scores', ref('cost_matrix')) }}
