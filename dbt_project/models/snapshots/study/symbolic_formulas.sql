with formulas as (
    select
        * exclude (draw, is_chosen, has_passed, hyperparameters, reason),
        least(accuracy, auc, precision, recall, f1) as lowest_metric
    from {{ ref('symbolic_draws') }}
    where is_chosen
),

ranked as (
    select
        formulas.*,
        row_number() over (
            partition by formulas.protocol, formulas.target
            order by
                formulas.lowest_metric desc, formulas.nodes asc,
                formulas.scaler asc, formulas.oversampler asc, formulas.fold asc
        ) as rank,
        formulas.lowest_metric > settings.keep_above as is_above_bar
    from formulas
    cross join {{ ref('settings') }} as settings
),

-- Held out, each fold needs voters of its own; as published, all formulas form one pool.
marked as (
    select
        *,
        not bool_or(is_above_bar) over pool
        and row_number() over (pool order by rank) <= 3 as is_best_available
    from ranked
    window pool as (partition by protocol, target, if(protocol = 'held_out', fold, 0))
)

select
    * exclude (is_above_bar, training_negatives, training_positives),
    is_above_bar or is_best_available as is_kept
from marked
order by protocol, target, rank
