with assets as (
    select * from {{ ref('int_assets') }}
),

reasons as (
    select
        asset_id,
        string_agg(reason, '; ' order by rank) as reasons
    from {{ ref('asset_reasons') }}
    group by asset_id
)

select
    assets.asset_id,
    assets.split,
    not assets.was_repaired as in_service,
    assets.last_time as as_of,
    decisions.predicted_class,
    classes.label as call_in,
    decisions.failure_risk,
    decisions.expected_saving,
    lives.remaining_life,
    lives.remaining_life_low,
    lives.remaining_life_high,
    coalesce(reasons.reasons, 'nothing stands out') as reasons,
    {% for horizon in horizons() %}
        list_sum(decisions.probabilities[{{ horizon.class | int + 1 }}:])
            as {{ horizon.risk_column }},
    {% endfor %}
    decisions.model
from assets
inner join {{ ref('int_deployed_decisions') }} as decisions
    on assets.asset_id = decisions.asset_id and assets.readouts = decisions.readout_number
inner join {{ ref('ml_scores') }} as lives
    on assets.asset_id = lives.asset_id and assets.readouts = lives.readout_number
inner join {{ ref('classes') }} as classes on decisions.predicted_class = classes.class
left join reasons on assets.asset_id = reasons.asset_id
order by assets.asset_id
