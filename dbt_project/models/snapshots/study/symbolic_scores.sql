with tallies as (
    select
        *,
        sum(negatives) over (partition by protocol, target, method order by score) - negatives
            as negatives_below
    from {{ ref('symbolic_tallies') }}
    where purpose = 'scored'
),

-- The chance that a positive outscores a negative, a tie counting half.
areas as (
    select
        protocol,
        target,
        method,
        sum(positives * (2 * negatives_below + negatives))
        / nullif(2 * sum(positives) * sum(negatives), 0) as auc
    from tallies
    group by protocol, target, method
)

select
    chosen.*,
    areas.auc,
    settings.symbolic_study_key as fingerprint
from {{ ref('symbolic_thresholds') }} as chosen
inner join areas using (protocol, target, method)
cross join {{ ref('settings') }} as settings
where chosen.is_chosen and chosen.purpose = 'scored'
