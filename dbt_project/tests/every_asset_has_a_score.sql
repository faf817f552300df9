-- The usual cause is a deployed model of the comparison that could not be fitted.
select
    'fleet.deploy: ' || settings.deploy || ' scored no assets. '
    || 'Deploy another model; `wearhouse compare` says why one cannot run.' as summary
from {{ ref('settings') }} as settings
where
    (select count(*) from {{ ref('asset_scores') }})
    < (select count(*) from {{ ref('int_assets') }})
