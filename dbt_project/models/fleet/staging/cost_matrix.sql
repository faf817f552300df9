with classes as (
    select * from {{ ref('classes') }}
)

select
    actual.class as actual_class,
    predicted.class as predicted_class,
    settings.prices[actual.class + 1][predicted.class + 1] as cost,
    not settings.decides_by_class as is_placeholder
from classes as actual
cross join classes as predicted
cross join {{ ref('settings') }} as settings
order by actual_class, predicted_class
