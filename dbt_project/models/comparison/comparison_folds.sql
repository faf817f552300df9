{{ config(materialized='view') }}

select
    dealt.asset_id,
    1 + dealt.card % settings.folds as fold
from {{ ref('int_asset_folds') }} as dealt
cross join {{ ref('settings') }} as settings
