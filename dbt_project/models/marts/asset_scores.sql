with assets as (
    select * from {{ ref('int_assets') }}
),

lives as (
    select
        *,
        list_transform(reasons, lambda found: found['reason']) as sentences
    from {{ ref('ml_scores') }}
),

statuses as (
    select * from {{ ref('int_asset_statuses') }}
)

select
    assets.asset_id,
    assets.split,
    assets.in_service,
    {{ as_time('assets.last_time') }} as as_of,
    decisions.predicted_class,
    classes.label as call_in,
    decisions.failure_risk,
    decisions.expected_saving,
    lives.remaining_life,
    lives.remaining_life_low,
    lives.remaining_life_high,
    coalesce(list_aggregate(lives.sentences, 'string_agg', '; '), 'nothing stands out') as reasons,
    {% for horizon in horizons() %}
        list_sum(decisions.probabilities[{{ horizon.class | int + 1 }}:])
            as {{ horizon.risk_column }},
    {% endfor %}
    statuses.status,
    {{ as_time('statuses.status_until') }} as status_until,
    statuses.is_silent,
    decisions.model
from assets
inner join {{ ref('int_deployed_decisions') }} as decisions
    on assets.asset_id = decisions.asset_id and assets.readouts = decisions.readout_number
inner join lives
    on assets.asset_id = lives.asset_id and assets.readouts = lives.readout_number
inner join {{ ref('classes') }} as classes on decisions.predicted_class = classes.class
inner join statuses on assets.asset_id = statuses.asset_id
order by assets.asset_id
