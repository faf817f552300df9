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
        -sum(if(level > level_before, weight, 0)) as replacements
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

rates as (
    select
        steps.{{ model }},
        left_out.fold,
        steps.kind,
        steps.level,
        {{ repeatable(
            'sum(sum(coalesce(failures, 0) * failure_price + replacements * planned_price)) over rising'
            ~ ' / nullif(sum(sum(running_time)) over rising, 0)'
        ) }} as cost_rate,
        steps.level = max(steps.level) over (
            partition by steps.{{ model }}, left_out.fold, steps.kind
        ) as replaces_none
    from steps
    -- The fixed age has the benefit of hindsight, so that beating it means something.
    inner join range(6) as left_out (fold) on steps.fold <> left_out.fold or steps.kind = 'age'
    cross join settings
    group by steps.{{ model }}, left_out.fold, steps.kind, steps.level
    window rising as (partition by steps.{{ model }}, left_out.fold, steps.kind order by steps.level)
),

best as (
    select * from rates
    qualify row_number() over (
        partition by {{ model }}, fold, kind order by cost_rate asc nulls last, level desc
    ) = 1
)

select
    {{ model }},
    fold,
    -- Renewal-reward theory: running time is worth at least what a unit of it costs in the long run.
    any_value(if(failure_price > planned_price, greatest(
        2 ** (level / {{ steps_per_doubling }}), cost_rate / (failure_price - planned_price)
    ), cast('infinity' as double))) filter (where kind = 'hazard') as hazard_limit,
    any_value(2 ** (level / {{ steps_per_doubling }}))
    filter (where kind = 'age' and not replaces_none) as age_limit
from best
cross join settings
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
