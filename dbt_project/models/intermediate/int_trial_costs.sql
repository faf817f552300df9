with scores as (
    select
        *,
        cast(null as integer) as chosen_class
    from {{ ref('ml_candidate') }}
),

decisions as (
    {{ decide('scores', ref('cost_matrix')) }}
)

select
    decisions.is_rival,
    {{ repeatable('weighted_avg(prices.cost, decisions.weight)') }} as cost
from decisions
inner join {{ ref('cost_matrix') }} as prices using (actual_class, predicted_class)
group by decisions.is_rival
