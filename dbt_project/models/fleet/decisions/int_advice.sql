-- depends_on: {{ ref('int_deployed_decisions') }}
-- depends_on: {{ ref('ml_scores') }}
-- depends_on: {{ ref('cost_matrix') }}
with settings as (
    select
        *,
        failure_price - planned_price as gain,
        notice + review_every as next_review,
        list_position(curve_times, notice) as at_notice,
        list_position(curve_times, next_review) as at_next
    from {{ ref('settings') }}
),

curves as (
    select
        curves.*,
        limits.hazard_limit
    from {{ ref('ml_curves') }} as curves
    left join {{ ref('int_policy_limits') }} as limits on limits.cutoff = 0 and limits.fold = 0
),

decisions as (
    {% if setting("deploy = 'hazard'") %}
        {{ with_is_due('curves') }}
    {% else %}
        select
            studied.*,
            curves.risks,
            studied.predicted_class > 0 as is_due
        from {{ ref('int_deployed_decisions') }} as studied
        semi join {{ ref('ml_scores') }} using (asset_id, readout_number)
        inner join curves on studied.asset_id = curves.asset_id
    {% endif %}
),

-- `excess` is positive at those of the curve's times by which acting would be too late.
weighed as (
    {% if setting("decides_by_class or deploy <> 'hazard'") %}
        select
            decisions.asset_id,
            decisions.is_due,
            decisions.predicted_class,
            decisions.expected_saving,
            decisions.expected_cost_of_waiting,
            settings.horizons[-1] as latest,
            if(decisions.is_due, {{ excess_by_class() }}, null) as excess
        from decisions
        cross join settings
    {% else %}
        select
            decisions.asset_id,
            decisions.is_due,
            cast(null as integer) as predicted_class,
            {{ excess_by_money() }} as excess,
            excess[settings.at_next] - decisions.risks[settings.at_notice] as prevented,
            if(decisions.is_due, settings.gain * greatest(0, prevented), 0) as expected_saving,
            settings.failure_price * decisions.risks[settings.at_next] as expected_cost_of_waiting,
            -- No date lies inside the interval of remaining life, unless the next review does.
            if(
                decisions.is_due,
                least(decisions.remaining_life_low, settings.next_review),
                greatest(decisions.remaining_life_low, settings.next_review)
            ) as latest
        from decisions
        cross join settings
    {% endif %}
),

placed as (
    select
        *,
        len(excess) + 1 - list_position(
            list_reverse(list_transform(excess, lambda over_by: over_by <= 0)), true
        ) as last_in_time
    from weighed
),

dated as (
    select
        placed.*,
        settings.curve_times[placed.last_in_time] as step_start,
        settings.curve_times[placed.last_in_time + 1] as step_end,
        placed.excess[placed.last_in_time] as under_by,
        step_start + (step_end - step_start)
        * under_by / (under_by - placed.excess[placed.last_in_time + 1]) as crossing,
        if(placed.is_due or crossing is not null, least(crossing, placed.latest), null) as due_in
    from placed
    cross join settings
),

-- In words, a due date is the first horizon or next review that does not come before it.
deadlines as (
    select
        up_to,
        label
    from {{ ref('classes') }}
    where class > 0
    union all
    select
        next_review as up_to,
        'within ' || next_review_in_words as label
    from settings
    where not list_contains(horizons, next_review)
)

select
    dated.asset_id,
    dated.is_due,
    dated.due_in,
    coalesce(dated.predicted_class, if(dated.is_due, greatest(classes.class, 1), 0))
        as predicted_class,
    case
        when not dated.is_due then 'not yet'
        when dated.due_in < settings.notice then 'at once'
        else deadlines.label
    end as call_in,
    dated.expected_saving,
    dated.expected_cost_of_waiting
from dated
cross join settings
asof left join {{ ref('classes') }} as classes on dated.due_in <= classes.up_to
asof left join deadlines on dated.due_in <= deadlines.up_to
