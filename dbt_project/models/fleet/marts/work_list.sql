-- No list is built without a record of its advice.
-- depends_on: {{ ref('int_prediction_history') }}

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
),

unlogged as (
    select
        string_agg(finding, ' ' order by finding)
        || ' Failures in that time are unknown, so ages and risks may be wrong.' as caution
    from {{ ref('findings') }}
    where reason = 'gap in the log'
)

select
    ranked.*,
    ranked.is_due and ranked.status = 'open' and not ranked.is_silent
    and coalesce(ranked.priority <= settings.capacity, true) as is_within_capacity,
    settings.time_unit,
    case when settings.has_placeholder_prices then 'placeholder' else 'own' end as prices,
    nullif(concat_ws(' ', unlogged.caution, cautions.caution), '') as caution
from ranked
cross join {{ ref('settings') }} as settings
cross join {{ ref('int_caution') }} as cautions
cross join unlogged
order by ranked.priority
