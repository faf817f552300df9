{{ config(materialized='view', tags=['static']) }}

select
    history.model_version,
    outcomes.outcome,
    count(*) as predictions,
    count(distinct history.asset_id) as assets,
    {{ repeatable('sum(outcomes.cost)') }} as total_cost,
    {{ repeatable('sum(outcomes.cost_of_calling_in_none)') }} as cost_of_calling_in_none
from {{ ref('int_prediction_history') }} as history
inner join {{ ref('int_prediction_outcomes') }} as outcomes
    on history.run_id = outcomes.run_id and history.asset_id = outcomes.asset_id
group by history.model_version, outcomes.outcome
order by history.model_version, outcomes.outcome
