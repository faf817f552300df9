with settings as (
    select * from {{ ref('settings') }}
),

reasons as (
    select
        asset_id,
        list_aggregate(list_transform(reasons, lambda found: found['reason']), 'string_agg', '; ')
            as in_words
    from {{ ref('ml_scores') }}
)

select
    assets.asset_id,
    assets.split,
    assets.in_service,
    {{ as_time('assets.last_time') }} as as_of,
    {{ as_time('reviews.reviewed_at') }} as reviewed_at,
    advice.is_due,
    {{ as_time('(reviews.reviewed_at + advice.due_in)') }} as due_by,
    advice.predicted_class,
    advice.call_in,
    least(1, list_sum(curves.probabilities[2:])) as failure_risk,
    advice.expected_saving,
    curves.remaining_life,
    curves.remaining_life_low,
    curves.remaining_life_high,
    settings.life_cap as max_remaining_life,
    case
        when reviews.is_renewed then 'renewed since its last readout'
        else coalesce(reasons.in_words, 'nothing stands out')
    end as reasons,
    {{ risk_columns('curves.probabilities') }}
    statuses.status,
    {{ as_time('statuses.status_until') }} as status_until,
    statuses.is_silent,
    warnings.data_warning,
    settings.deploy as model
from {{ ref('int_assets') }} as assets
inner join {{ ref('int_current_reviews') }} as reviews on assets.asset_id = reviews.asset_id
inner join {{ ref('int_advice') }} as advice on assets.asset_id = advice.asset_id
inner join {{ ref('ml_curves') }} as curves on assets.asset_id = curves.asset_id
inner join reasons on assets.asset_id = reasons.asset_id
inner join {{ ref('int_asset_statuses') }} as statuses on assets.asset_id = statuses.asset_id
left join {{ ref('int_data_warnings') }} as warnings on assets.asset_id = warnings.asset_id
cross join settings
order by assets.asset_id
