-- With dates, the fleet has one clock. A date in the future is a mistake, and does not move it.
select max(inventory.last_time) as now
from {{ ref('asset_inventory') }} as inventory
cross join {{ ref('settings') }} as settings
where settings.calendar_seconds is not null and not inventory.is_dated_ahead
