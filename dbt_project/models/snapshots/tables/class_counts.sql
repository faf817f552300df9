with counted as (
    select
        targets.target,
        targets.variable,
        targets.code,
        count(*) filter (where snapshots.variables[targets.variable] = targets.code) as positives,
        count(*) filter (where snapshots.variables[targets.variable] <> targets.code) as negatives,
        count(*) filter (where snapshots.variables[targets.variable] is null) as unlabelled
    from {{ ref('int_snapshot_targets') }} as targets
    cross join {{ ref('int_snapshot_variables') }} as snapshots
    group by all
)

select
    target,
    positives,
    negatives,
    unlabelled,
    least(positives, negatives) as rarer_class
from counted
order by variable, code
