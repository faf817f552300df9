with ranked as (
    select
        row_number() over (
            order by
                is_silent asc,
                status = 'open' desc,
                predicted_class > 0 desc,
                expected_saving desc,
                failure_risk desc,
                asset_id asc
        ) as priority,
        * exclude (split, in_service)
    from {{ ref('asset_scores') }}
    where in_service
)

select
    ranked.*,
    ranked.predicted_class > 0 and ranked.status = 'open' and not ranked.is_silent
    and coalesce(ranked.priority <= settings.capacity, true) as is_within_capacity,
    settings.time_unit,
    case when settings.has_placeholder_prices then 'placeholder' else 'own' end as prices,
    case
        when ranked.model <> 'hazard'
            then 'Only model_costs shows whether this model beats a constant policy: check it.'
        when validated.beats_constant_policy is not true
            then 'Cross-validated, the hazard model does not beat a constant policy on this fleet.'
    end as caution
from ranked
cross join {{ ref('settings') }} as settings
left join {{ ref('cross_validation') }} as validated on true
order by ranked.priority
