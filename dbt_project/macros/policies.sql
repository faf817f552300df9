{#
    What following a policy costs over time. `reviews` has the columns of `int_reviews`, and what
    each review's curve says: `probabilities`, `next_hazard` and `least_hazard`.
#}


{#
    Adds `is_due` to `scores`, which has a `hazard_limit`. An asset is due when every wait of one
    review or more is expected to cost more in failures than the life that it gains is worth.
#}
{% macro with_is_due(scores) -%}
    {%- set prices = ref('cost_matrix') -%}
    {%- if setting('decides_by_class') -%}
        select
            *,
            (predicted_class > 0) is true as is_due
        from ({{ decide('(select *, null as chosen_class from ' ~ scores ~ ')', prices) }})
    {%- else -%}
        select
            *,
            (least_hazard > hazard_limit) is true as is_due
        from {{ scores }}
    {%- endif -%}
{%- endmacro %}


{#
    The hazard and the age past which replacing costs least per unit of running time. For each
    `model` there is a row for each fold, chosen on the other folds, and one for fold 0, on all.
#}
{% macro best_limits(reviews, model) -%}
{%- set steps_per_doubling = 16 -%}
with settings as (
    select * from {{ ref('settings') }}
),

-- A life is replaced at its first review above the limit, so only its highest level so far matters.
reached as (
    select
        {{ model }},
        fold,
        asset_id,
        life,
        reviewed_at,
        weight,
        stands_for,
        running_time,
        was_replaced,
        is_still_replaced,
        cast(has_failed as double) as failures,
        -- Near a good limit, failures are too rare to choose by. The curves' own count steadies them.
        coalesce((failures + next_hazard * running_time) / 2, failures) as steadied_failures,
        {% for name, value in {'hazard': 'least_hazard', 'age': 'age'}.items() %}
            ceil({{ steps_per_doubling }} * log2(greatest(
                1e-300, max(if(reviewed_at is null, 0, {{ value }})) over so_far
            ))) as {{ name }}_level,
        {% endfor %}
    from {{ reviews }}
    where not is_later and (running_time > 0 or reviewed_at is null)
    window so_far as (partition by {{ model }}, asset_id, life order by reviewed_at nulls first)
),

levelled as (
    select
        {{ model }},
        fold,
        running_time,
        unnest(['hazard', 'age']) as kind,
        -- A call must pay within the records, and gets no credit for failures beyond their end.
        unnest([stands_for, weight]) as weight,
        unnest([was_replaced, is_still_replaced]) as is_logged,
        unnest([hazard_level, age_level]) as level,
        unnest([lag(hazard_level) over so_far, lag(age_level) over so_far]) as level_before,
        unnest([steadied_failures, failures]) as failures
    from reached
    window so_far as (partition by {{ model }}, asset_id, life order by reviewed_at nulls first)
),

-- What changes as the limit rises to each level.
steps as (
    select
        {{ model }},
        fold,
        kind,
        level,
        sum(weight * running_time) as running_time,
        sum(weight * failures) as failures,
        sum(if(is_logged, weight, 0) - if(level > level_before, weight, 0)) as replacements
    from levelled
    group by all
    union all by name
    select
        {{ model }},
        fold,
        kind,
        level_before as level,
        sum(weight) as replacements
    from levelled
    where level > level_before
    group by all
),

totals as (
    select
        steps.{{ model }},
        left_out.fold,
        steps.kind,
        steps.level,
        sum(sum(steps.running_time)) over rising as running_time,
        sum(sum(steps.failures)) over rising as failures,
        sum(sum(steps.replacements)) over rising as replacements
    from steps
    -- The fixed age has the benefit of hindsight, so that beating it means something.
    inner join range(6) as left_out (fold) on steps.fold <> left_out.fold or steps.kind = 'age'
    group by steps.{{ model }}, left_out.fold, steps.kind, steps.level
    window rising as (partition by steps.{{ model }}, left_out.fold, steps.kind order by steps.level)
),

rates as (
    select
        totals.*,
        {{ repeatable(
            '(failures * failure_price + replacements * planned_price) / nullif(running_time, 0)'
        ) }} as cost_rate,
        -- What luck alone could do to the number of failures that the limit prevents.
        {{ repeatable(
            'sqrt(max(failures) over choices - failures) * failure_price / nullif(running_time, 0)'
        ) }} as luck,
        level = max(level) over choices as replaces_none
    from totals
    cross join settings
    window choices as (partition by {{ model }}, fold, kind)
),

paying as (
    select * from rates
    qualify
        replaces_none or cost_rate + luck
        < arg_max(cost_rate, level) over (partition by {{ model }}, fold, kind)
),

best as (
    select
        paying.*,
        2 ** (paying.level / {{ steps_per_doubling }}) as value,
        settings.failure_price - settings.planned_price as gain,
        -- Running time is worth at least what it costs in the long run (the renewal-reward
        -- theorem). The time until the next review is worth at most one replacement more.
        if(gain > 0, greatest(paying.cost_rate / gain, least(
            value, (paying.cost_rate + settings.planned_price / settings.review_every) / gain
        )), cast('infinity' as double)) as bounded
    from paying
    cross join settings
    qualify row_number() over (
        partition by {{ model }}, fold, kind order by cost_rate asc nulls last, level desc
    ) = 1
)

select
    {{ model }},
    fold,
    any_value(bounded) filter (where kind = 'hazard') as hazard_limit,
    any_value(value) filter (where kind = 'age' and not replaces_none) as age_limit
from best
group by all
{%- endmacro %}


{# The reviews beside their model's limits, with `is_due`. #}
{% macro decided_reviews(reviews, limits, model) -%}
with limited as (
    select
        reviews.*,
        limits.hazard_limit,
        limits.age_limit
    from {{ reviews }} as reviews
    left join {{ limits }} as limits using ({{ model }}, fold)
)

{{ with_is_due('limited') }}
{%- endmacro %}
