{% set kept = left_by_earlier_runs('comparison_decisions') %}

select distinct kept.model
from {{ kept or '(select null::varchar as model, null as fingerprint)' }} as kept
inner join {{ ref('settings') }} as settings on kept.fingerprint = settings.comparison_key
