with searched as (
    select
        *,
        'held_out' as protocol,
        'five folds, each left out of the whole search' as scored_on,
        (true_positives + true_negatives)
        / (true_positives + false_positives + false_negatives + true_negatives) as accuracy,
        true_positives / if(true_positives = 0, 1, true_positives + false_positives) as precision,
        true_positives / (true_positives + false_negatives) as recall,
        2 * true_positives / (2 * true_positives + false_positives + false_negatives) as f1,
        false as is_stale
    from {{ ref('rule_tallies') }}
),

studied as (
    select
        scores.*,
        case
            when scores.protocol = 'held_out' then 'test rows, set aside first'
            else 'all rows, trained on'
        end as scored_on,
        scores.fingerprint <> settings.ensembles_fingerprint as is_stale
    from {{ ref('symbolic_scores') }} as scores
    cross join {{ ref('settings') }} as settings
),

scores as (
    select * from searched
    union all by name
    select * from studied
)

select
    target,
    method,
    protocol,
    scored_on,
    accuracy,
    auc,
    precision,
    recall,
    f1,
    cost,
    true_positives,
    false_positives,
    false_negatives,
    true_negatives,
    threshold,
    note,
    is_stale
from scores
order by target, protocol, method
