with histories as (
    select * from {{ ref('int_asset_histories') }}
),

ends as (
    select * from {{ ref('int_life_ends') }}
    union all by name
    select
        asset_id,
        cast('infinity' as double) as ended_by
    from histories
)

select
    ends.asset_id,
    histories.split,
    lag(ends.ended_at) over (partition by ends.asset_id order by ends.ended_by) as began_at,
    ends.ended_by,
    ends.ending,
    ends.failed_at,
    coalesce(ends.ended_at, histories.last_seen) as observed_until
from ends
inner join histories on ends.asset_id = histories.asset_id
