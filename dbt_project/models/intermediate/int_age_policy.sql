-- The age from which calling an asset in, always as one class, would have cost least.
with moments as (
    select * from {{ ref('int_held_out_decisions') }}
    where actual_class is not null and share_of_asset > 0
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

savings as (
    select
        moments.age as from_age,
        acting.predicted_class,
        sum(moments.share_of_asset * (waiting.cost - acting.cost)) as saving
    from moments
    inner join prices as waiting
        on moments.actual_class = waiting.actual_class and waiting.predicted_class = 0
    inner join prices as acting
        on moments.actual_class = acting.actual_class and acting.predicted_class > 0
    group by all
),

policies as (
    select
        from_age,
        {{ repeatable('sum(saving) over older') }} as saving
    from savings
    window older as (partition by predicted_class order by from_age desc)
)

-- NULL where no age pays.
select first(from_age order by saving desc, from_age desc) as from_age
from policies
where saving > 0
