{{ config(materialized='view') }}

select
    * exclude (fingerprint),
    fingerprint <> (select s.comparison_key from {{ ref('settings') }} as s) as is_stale
from {{ ref('comparison_fitted') }}
order by protocol, strategy, algorithm
