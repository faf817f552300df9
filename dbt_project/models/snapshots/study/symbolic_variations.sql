{% set metrics = ['accuracy', 'auc', 'precision', 'recall', 'f1'] %}

select
    protocol,
    target,
    scaler,
    oversampler,
    max(draw) as draws,
    bool_or(has_passed) as has_passed,
    max(training_negatives) as training_negatives,
    max(training_positives) as training_positives,
    {% for metric in metrics %}
        avg({{ metric }} order by fold) filter (where is_chosen) as {{ metric }},
    {% endfor %}
    stddev_samp(f1 order by fold) filter (where is_chosen) as f1_spread,
    any_value(reason) as reason
from {{ ref('symbolic_draws') }}
group by protocol, target, scaler, oversampler
order by protocol, target, scaler, oversampler
