{{ config(materialized='view') }}

select
    silences.asset_id,
    {{ as_time('assets.last_time') }} as last_time,
    silences.silent_for
from {{ ref('int_silences') }} as silences
inner join {{ ref('int_assets') }} as assets on silences.asset_id = assets.asset_id
order by silences.silent_for desc, silences.asset_id asc
