with scores as (
    select
        *,
        cast(null as integer) as chosen_class
    from {{ ref('ml_held_out_scores') }}
)

{{ decide('scores', ref('cost_matrix')) }}
