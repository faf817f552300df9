{{ config(materialized='view') }}

select
    assets.asset_id,
    1 + row_number() over (order by {{ dealing_order('assets') }}) % settings.folds as fold
from {{ ref('int_assets') }} as assets
cross join {{ ref('settings') }} as settings
where assets.split = 'train'
