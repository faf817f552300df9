with tallies as (
    select * from {{ ref('symbolic_tallies') }}
),

-- A vote is tried at every twentieth; a single model says yes above one half.
thresholds as (
    select
        true as is_vote,
        unnest(range(0, 20)) / 20 as threshold
    union all
    select
        false as is_vote,
        0.5 as threshold
),

counted as (
    select
        tallies.protocol,
        tallies.target,
        tallies.method,
        tallies.purpose,
        {% for name, class, side in [
            ('true_positives', 'positives', '>'),
            ('false_positives', 'negatives', '>'),
            ('false_negatives', 'positives', '<='),
            ('true_negatives', 'negatives', '<='),
        ] %}
            cast(
                sum(if(tallies.score {{ side }} thresholds.threshold, tallies.{{ class }}, 0))
                as bigint
            ) as {{ name }},
        {% endfor %}
        thresholds.threshold
    from tallies
    inner join thresholds on ends_with(tallies.method, '_vote') = thresholds.is_vote
    group by all
),

measured as (
    select
        *,
        (true_positives + true_negatives)
        / (true_positives + true_negatives + false_positives + false_negatives) as accuracy,
        coalesce(true_positives / nullif(true_positives + false_positives, 0), 0) as precision,
        true_positives / nullif(true_positives + false_negatives, 0) as recall,
        2 * true_positives / nullif(2 * true_positives + false_positives + false_negatives, 0)
            as f1,
        2 * recall / (recall + 1 + false_positives / nullif(false_positives + true_negatives, 0))
            as balanced_f1
    from counted
)

select
    *,
    -- The best on the tuning rows; of several that tie, the highest.
    threshold = first_value(threshold) over (
        partition by protocol, target, method
        order by
            purpose = 'tuning' desc,
            if(protocol = 'held_out', balanced_f1, f1) desc,
            threshold desc
    ) as is_chosen
from measured
order by protocol, target, method, purpose, threshold
