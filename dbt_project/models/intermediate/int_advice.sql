{% set is_by_class = setting("decides_by_class or deploy <> 'hazard'") %}
-- depends_on: {{ ref('int_deployed_decisions') }}
-- depends_on: {{ ref('int_assets') }}

with settings as (
    select
        *,
        notice + review_every as next_review,
        list_position(curve_times, notice) as at_notice,
        list_position(curve_times, next_review) as at_next_review
    from {{ ref('settings') }}
),

curves as (
    select
        curves.*,
        limits.hazard_limit
    from {{ ref('ml_curves') }} as curves
    left join {{ ref('int_policy_limits') }} as limits on limits.cutoff = 0 and limits.fold = 0
),

own_decisions as (
    {{ with_is_due('curves') }}
),

-- `excess` is positive at those of the curve's times by which acting would be too late.
{% if is_by_class %}
    studied as (
        select
            decisions.asset_id,
            decisions.predicted_class,
            decisions.expected_saving,
            decisions.expected_cost_of_waiting,
            decisions.predicted_class > 0 as is_due
        from {{ ref('int_deployed_decisions') }} as decisions
        inner join {{ ref('int_assets') }} as assets
            on decisions.asset_id = assets.asset_id and decisions.readout_number = assets.readouts
    ),

    decided as (
        select
            decisions.asset_id,
            decisions.is_due,
            decisions.predicted_class,
            decisions.expected_saving,
            decisions.expected_cost_of_waiting,
            settings.horizons[-1] as latest_if_due,
            -- The risk at which a miss and a false alarm are expected to cost the same.
            list_transform(curves.risks, lambda risk: if(
                decisions.is_due,
                risk - settings.planned_price / (settings.planned_price + settings.failure_price),
                0
            )) as excess
        from {{ 'own_decisions' if setting("deploy = 'hazard'") else 'studied' }} as decisions
        inner join curves on decisions.asset_id = curves.asset_id
        cross join settings
    ),
{% else %}
    decided as (
        select
            own.asset_id,
            own.is_due,
            cast(null as integer) as predicted_class,
            if(
                own.is_due,
                (settings.failure_price - settings.planned_price)
                * (own.next_hazard - own.hazard_limit)
                * (own.running_times[settings.at_next_review] - own.running_times[settings.at_notice]),
                0
            ) as expected_saving,
            settings.failure_price * own.risks[settings.at_next_review] as expected_cost_of_waiting,
            settings.next_review as latest_if_due,
            -- Acting at this review gives up the life until the next one at the least.
            list_transform(
                own.risks,
                lambda risk, place: risk - own.risks[settings.at_notice] - own.hazard_limit * (
                    own.running_times[greatest(place, settings.at_next_review)]
                    - own.running_times[settings.at_notice]
                )
            ) as excess
        from own_decisions as own
        cross join settings
    ),
{% endif %}

dated as (
    select
        decided.*,
        len(decided.excess) + 1 - list_position(
            list_reverse(list_transform(decided.excess, lambda over_by: over_by <= 0)), true
        ) as place,
        settings.curve_times[place] + (settings.curve_times[place + 1] - settings.curve_times[place])
        * decided.excess[place] / (decided.excess[place] - decided.excess[place + 1]) as in_time_for,
        if(decided.is_due, least(in_time_for, decided.latest_if_due), in_time_for) as due_in
    from decided
    cross join settings
),

-- A due date is put in words by the first horizon, or the next review, that does not come before it.
deadlines as (
    select
        up_to,
        label
    from {{ ref('classes') }}
    where class > 0
    union
    select
        next_review as up_to,
        'within ' || next_review_in_words as label
    from settings
)

select
    dated.asset_id,
    dated.is_due,
    dated.due_in,
    coalesce(dated.predicted_class, if(dated.is_due, greatest(classes.class, 1), 0))
        as predicted_class,
    if(dated.is_due, deadlines.label, 'not yet') as call_in,
    dated.expected_saving,
    dated.expected_cost_of_waiting
from dated
asof left join {{ ref('classes') }} as classes on dated.due_in <= classes.up_to
asof left join deadlines on dated.due_in <= deadlines.up_to
