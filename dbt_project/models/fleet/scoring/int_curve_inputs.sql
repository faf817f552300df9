{{ config(materialized='view', tags=['static']) }}

select
    scores.asset_id,
    scores.outputs,
    reviews.quiet_for,
    reviews.is_renewed,
    if(settings.deploy = 'hazard' or studied.model is not null, studied.probabilities, {{ stop(
        "'fleet.deploy: ' || settings.deploy || ' scored no assets. "
        ~ "Deploy another model; `wearhouse compare` says why one cannot run.'"
    ) }}) as probabilities
from {{ ref('ml_scores') }} as scores
inner join {{ ref('int_current_reviews') }} as reviews on scores.asset_id = reviews.asset_id
cross join {{ ref('settings') }} as settings
left join {{ ref('int_deployed_decisions') }} as studied
    on
        scores.asset_id = studied.asset_id
        and scores.readout_number = studied.readout_number
        and studied.model <> 'hazard'
