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

scores as (
    select * from searched
    union all by name
    {% if has_part('symbolic_study') %}
        select
            studied.*,
            if(studied.protocol = 'held_out', 'test rows, set aside first', 'all rows, trained on')
                as scored_on,
            studied.fingerprint <> settings.symbolic_study_key as is_stale
        from {{ ref('symbolic_scores') }} as studied
        cross join {{ ref('settings') }} as settings
    {% else %}
        select cast(null as double) as threshold
        where false
    {% endif %}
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
