-- Which labelled assets would the deployed model have called in too late, or not at all?
with deployed as (
    select * from {{ ref('model_costs') }}
    where is_deployed
),

predictions as (
    select * from {{ ref('predictions') }}
),

classes as (
    select * from {{ ref('classes') }}
)

select
    predictions.split,
    predictions.asset_id,
    actual.label as repair_came,
    decided.label as repair_expected,
    predictions.failure_risk,
    predictions.readout_number as readouts_seen,
    predictions.cost
from predictions
inner join deployed using (model, split)
inner join classes as actual on predictions.actual_class = actual.class
inner join classes as decided on predictions.predicted_class = decided.class
where predictions.predicted_class < predictions.actual_class
order by predictions.cost desc, predictions.split asc, predictions.asset_id asc
