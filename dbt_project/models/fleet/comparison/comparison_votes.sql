{{ config(materialized='view') }}

with settings as (
    select * from {{ ref('settings') }}
),

ballots as (
    select
        scores.protocol,
        scores.strategy,
        scores.asset_id,
        scores.readout_number,
        list(list_position(scores.own_probabilities, list_max(scores.own_probabilities)) - 1)
            as classes,
        list(scores.own_probabilities order by scores.algorithm) as own,
        list(scores.probabilities order by scores.algorithm) as calibrated
    from {{ ref('comparison_scores') }} as scores
    inner join settings on list_contains(settings.voters, scores.algorithm)
    where scores.reason is null
    group by all
    having count(*) = 3
),

summed as (
    select
        *,
        list_transform(list_zip(own[1], own[2], own[3]), lambda p: p[1] + p[2] + p[3]) as own_sum
    from ballots
)

select
    protocol,
    strategy,
    asset_id,
    readout_number,
    -- When all three differ, the lowest class wins, as in scikit-learn's VotingClassifier.
    case when list_unique(classes) = 3 then list_min(classes) else list_sort(classes)[2] end
        as hard_class,
    list_position(own_sum, list_max(own_sum)) - 1 as soft_class,
    if(
        calibrated[1] is not null,
        list_transform(
            list_zip(calibrated[1], calibrated[2], calibrated[3]),
            lambda p: (p[1] + p[2] + p[3]) / 3
        ),
        null
    ) as probabilities
from summed
