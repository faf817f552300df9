select
    row_number() over (
        order by
            scores.predicted_class > 0 desc,
            scores.expected_saving desc,
            scores.failure_risk desc,
            scores.asset_id asc
    ) as priority,
    scores.asset_id,
    scores.as_of,
    scores.predicted_class,
    scores.call_in,
    scores.failure_risk,
    scores.expected_saving,
    case when settings.has_placeholder_prices then 'placeholder' else 'own' end as prices
from {{ ref('asset_scores') }} as scores
cross join {{ ref('settings') }} as settings
where scores.in_service
order by priority
