with evaluations as (
    select * from {{ ref('int_evaluations') }}
),

decisions as (
    select * from {{ ref('int_decisions') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

constant_policies as (
    select class from {{ ref('classes') }}
    qualify class in (0, max(class) over ())
),

predicted as (
    select
        decisions.model,
        evaluations.*,
        decisions.predicted_class,
        decisions.failure_risk
    from evaluations
    inner join decisions
        on
            evaluations.asset_id = decisions.asset_id
            and evaluations.readout_number = decisions.readout_number

    union all

    select
        'always_' || constant_policies.class as model,
        evaluations.*,
        constant_policies.class as predicted_class,
        null as failure_risk
    from evaluations
    cross join constant_policies
)

select
    predicted.model,
    predicted.split,
    predicted.asset_id,
    predicted.readout_number,
    predicted.predicted_class,
    predicted.actual_class,
    prices.cost,
    predicted.failure_risk,
    predicted.actual_remaining_life
from predicted
inner join prices
    on
        predicted.actual_class = prices.actual_class
        and predicted.predicted_class = prices.predicted_class
order by predicted.model, predicted.split, predicted.asset_id
