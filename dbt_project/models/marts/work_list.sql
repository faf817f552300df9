with ranked as (
    select
        row_number() over (
            order by
                is_silent asc,
                status = 'open' desc,
                is_due desc,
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
    ranked.is_due and ranked.status = 'open' and not ranked.is_silent
    and coalesce(ranked.priority <= settings.capacity, true) as is_within_capacity,
    settings.time_unit,
    case when settings.has_placeholder_prices then 'placeholder' else 'own' end as prices,
    cautions.caution
from ranked
cross join {{ ref('settings') }} as settings
cross join {{ ref('int_caution') }} as cautions
order by ranked.priority
