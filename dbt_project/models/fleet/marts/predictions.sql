with evaluations as (
    select * from {{ ref('int_evaluations') }}
),

decisions as (
    select * from {{ ref('int_decisions') }}

    union all by name

    select
        *,
        'rule' as model
    from {{ ref('fleet_rule_decisions') }}
),

prices as (
    select * from {{ ref('cost_matrix') }}
),

constant_policies as (
    select class from {{ ref('classes') }}
    qualify class in (0, max(class) over ())
),

predicted as (
    select
        decisions.model,
        evaluations.*,
        decisions.predicted_class,
        decisions.failure_risk,
        decisions.remaining_life
    from evaluations
    inner join decisions
        on
            evaluations.asset_id = decisions.asset_id
            and evaluations.readout_number = decisions.readout_number

    union all

    select
        'always_' || constant_policies.class as model,
        evaluations.*,
        constant_policies.class as predicted_class,
        null as failure_risk,
        null as remaining_life
    from evaluations
    cross join constant_policies
),

priced as (
    select
        predicted.*,
        prices.cost,
        'held_out' as protocol,
        false as is_stale
    from predicted
    inner join prices using (actual_class, predicted_class)

    {% if has_part('comparison') %}
        union all by name

        select
            study.*,
            study.fingerprint <> settings.comparison_key as is_stale
        from {{ ref('comparison_predictions') }} as study
        cross join {{ ref('settings') }} as settings
    {% endif %}
)

select
    model,
    split,
    asset_id,
    readout_number,
    predicted_class,
    actual_class,
    cost,
    failure_risk,
    remaining_life,
    actual_remaining_life,
    protocol,
    is_stale
from priced
order by model, split, asset_id
