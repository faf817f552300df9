{{ config(materialized='view') }}

select
    fitted.* exclude (fingerprint),
    fitted.fingerprint <> settings.comparison_fingerprint as is_stale
from {{ ref('comparison_fitted') }} as fitted
cross join {{ ref('settings') }} as settings
order by fitted.protocol, fitted.strategy, fitted.algorithm
