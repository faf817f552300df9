select
    scores.target,
    scores.method,
    scores.protocol,
    case
        when scores.protocol = 'held_out' then 'test rows, set aside first'
        else 'all rows, trained on'
    end as scored_on,
    scores.accuracy,
    scores.auc,
    scores.precision,
    scores.recall,
    scores.f1,
    scores.true_positives,
    scores.false_positives,
    scores.false_negatives,
    scores.true_negatives,
    scores.threshold,
    scores.fingerprint <> settings.ensembles_fingerprint as is_stale
from {{ ref('symbolic_scores') }} as scores
cross join {{ ref('settings') }} as settings
order by scores.target, scores.protocol, scores.method
