with scores as (
    select
        *,
        'hazard' as model,
        cast(null as integer) as chosen_class
    from {{ ref('ml_benchmark_scores') }}
)

{{ decide('scores', ref('cost_matrix')) }}
