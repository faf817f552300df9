with probabilities as (
    select * from {{ ref('ml_probabilities') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

options as (
    select
        probabilities.model,
        probabilities.asset_id,
        probabilities.readout_number,
        prices.predicted_class,
        sum(probabilities.probability * prices.cost order by probabilities.class) as expected_cost,
        1 - max(probabilities.probability) filter (where probabilities.class = 0) as failure_risk
    from probabilities
    inner join prices on probabilities.class = prices.actual_class
    group by all
)

select
    model,
    asset_id,
    readout_number,
    -- Of two classes that cost the same, the less urgent.
    first(predicted_class order by expected_cost, predicted_class) as predicted_class,
    any_value(failure_risk) as failure_risk,
    min(expected_cost) as expected_cost,
    max(expected_cost) filter (where predicted_class = 0) - min(expected_cost) as expected_saving
from options
group by model, asset_id, readout_number
