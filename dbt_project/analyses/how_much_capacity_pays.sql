-- How many workshop places does it take to get most of the expected saving?
with steps as (
    select
        capacity,
        saving,
        saving / nullif(max(saving) over (), 0) as share
    from {{ ref('capacity_costs') }}
    where assets = 'in_service'
),

goals as (
    select unnest([0.5, 0.8, 0.9, 0.99, 1.0]) as share_of_saving
)

select
    goals.share_of_saving,
    min(steps.capacity) as places,
    arg_min(steps.saving, steps.capacity) as expected_saving
from goals
inner join steps on goals.share_of_saving <= steps.share
group by goals.share_of_saving
order by goals.share_of_saving
