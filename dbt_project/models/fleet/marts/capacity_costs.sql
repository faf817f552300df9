with decisions as (
    select * from {{ ref('int_deployed_decisions') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

-- Labelled assets are priced by what happened, and assets in service by what is expected.
options as (
    select
        evaluations.split as assets,
        decisions.asset_id,
        decisions.predicted_class,
        decisions.expected_saving,
        waiting.cost as cost_of_waiting,
        waiting.cost - acting.cost as saving
    from {{ ref('int_evaluations') }} as evaluations
    inner join decisions using (asset_id, readout_number)
    inner join prices as acting using (actual_class, predicted_class)
    inner join prices as waiting
        on evaluations.actual_class = waiting.actual_class and waiting.predicted_class = 0
    union all
    select
        'in_service' as assets,
        advice.asset_id,
        advice.predicted_class,
        advice.expected_saving,
        advice.expected_cost_of_waiting as cost_of_waiting,
        advice.expected_saving as saving
    from {{ ref('int_advice') }} as advice
    inner join {{ ref('int_asset_statuses') }} as statuses on advice.asset_id = statuses.asset_id
    where statuses.status = 'open' and not statuses.is_silent
),

totals as (
    select
        assets,
        sum(cost_of_waiting order by asset_id) as cost
    from options
    group by assets
),

steps as (
    select
        assets,
        row_number() over best_first as capacity,
        sum(saving) over best_first as saving
    from options
    where predicted_class > 0
    window best_first as (partition by assets order by expected_saving desc, asset_id asc)
    union all
    select
        assets,
        0 as capacity,
        0 as saving
    from totals
)

select
    steps.assets,
    steps.capacity,
    round(totals.cost - steps.saving, 4) as total_cost,
    round(steps.saving, 4) as saving
from steps
inner join totals on steps.assets = totals.assets
order by steps.assets, steps.capacity
