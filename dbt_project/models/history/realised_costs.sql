{{ config(materialized='view') }}

select
    history.model_version,
    history.outcome,
    count(*) as predictions,
    count(distinct history.asset_id) as assets,
    {{ repeatable('sum(history.cost)') }} as total_cost,
    {{ repeatable('sum(waiting.cost)') }} as cost_of_calling_in_none
from {{ ref('prediction_history') }} as history
left join {{ ref('cost_matrix') }} as waiting
    on
        history.cost is not null
        and history.actual_class = waiting.actual_class
        and waiting.predicted_class = 0
where history.outcome is not null
group by history.model_version, history.outcome
order by history.model_version, history.outcome
