{#
    One row for each `key` and policy, with 95% intervals. `decided` is from `decided_reviews`. A life
    is replaced at the first review that calls for it, and then leaves the count.
#}
{% macro policy_costs(decided, key) -%}
with settings as (
    select * from {{ ref('settings') }}
),

periods as (
    select
        *,
        {
            'weight': weight,
            'warning': time_left + notice,
            'time_left': time_left,
            'running_time': sum(weight * running_time) over so_far - weight * running_time
        } as if_replaced
    from (
        select
            decided.*,
            settings.notice,
            settings.failure_price > settings.planned_price as can_pay
        from {{ decided }} as decided
        cross join settings
        where decided.running_time > 0 or decided.reviewed_at is null
    )
    window so_far as (partition by {{ key }}, asset_id, life order by reviewed_at nulls first)
),

lives as (
    select
        {{ key }},
        asset_id,
        any_value(stands_for) as stands_for,
        bool_or(has_failed) as has_failed,
        sum(if(has_failed, weight, 0)) as failure_weight,
        sum(if(is_still_replaced, weight, 0)) as logged_weight,
        bool_or(is_still_replaced) as is_still_replaced,
        sum(weight * running_time) as whole_time,
        max(age_limit) as age_limit,
        unnest(['model', 'age_only', 'perfect_foresight', 'run_to_failure']) as policy,
        unnest([
            {% for calls in ['is_due', 'age > age_limit', 'has_failed and can_pay'] %}
                arg_min(if_replaced, reviewed_at) filter (where reviewed_at is not null and {{ calls }}),
            {% endfor %}
            null
        ]) as replaced
    from periods
    group by {{ key }}, asset_id, life
    having has_failed or sum(running_time) > 0
),

priced as (
    select
        lives.*,
        lives.replaced is not null as is_replaced,
        coalesce(lives.replaced.running_time, lives.whole_time) as running_time,
        coalesce(
            lives.replaced.weight * settings.planned_price,
            lives.failure_weight * settings.failure_price + lives.logged_weight * settings.planned_price
        ) as cost,
        lives.replaced.time_left > greatest(settings.horizons[-1], settings.review_every) as is_needless
    from lives
    cross join settings
),

totals as (
    select
        {{ key }},
        policy,
        sum(stands_for) as lives,
        sum(if(has_failed, stands_for, 0)) as failures,
        count_if(has_failed) as failures_seen,
        sum(if(has_failed and is_replaced, stands_for, 0)) as caught,
        sum(if(is_replaced, stands_for, 0)) as replacements,
        sum(if(is_still_replaced and not is_replaced, stands_for, 0)) as logged,
        sum(if(is_needless, stands_for, 0)) as needless,
        -- How many lives each needless call that was seen stands for.
        coalesce(sum(if(is_needless, stands_for ** 2, 0)) / nullif(needless, 0), max(stands_for))
            as needless_unit,
        sum(stands_for * coalesce(replaced.time_left, 0)) as thrown_away,
        list(replaced.warning order by replaced.warning)
        filter (where has_failed and is_replaced) as warnings,
        max(age_limit) as age_limit,
        coalesce(avg(nullif(failure_weight, 0)), 1) as failure_weight,
        sum(running_time) as running_time,
        sum(cost) / nullif(sum(running_time), 0) as cost_rate
    from priced
    group by all
),

-- How far each asset moves a cost rate, which is a ratio: the delta method.
influences as (
    select
        priced.{{ key }},
        priced.policy,
        priced.asset_id,
        sum((priced.cost - totals.cost_rate * priced.running_time) / totals.running_time) as pull
    from priced
    inner join totals using ({{ key }}, policy)
    group by all
),

variances as (
    select
        own.{{ key }},
        own.policy,
        sum(own.pull ** 2) as of_cost,
        sum((own.pull - followed.pull) ** 2) as of_saving
    from influences as own
    inner join influences as followed using ({{ key }}, asset_id)
    where followed.policy = 'model'
    group by all
),

estimates as (
    select
        totals.*,
        -- One failure more is allowed for, or a policy that has missed none would seem certain.
        (totals.failure_weight * settings.failure_price / totals.running_time) ** 2 as unseen,
        1.96 * sqrt(variances.of_cost + unseen) as cost_margin,
        1.96 * sqrt(variances.of_cost) as cost_margin_below,
        if(totals.policy = 'model', null, totals.cost_rate - followed.cost_rate) as saving,
        1.96 * sqrt(variances.of_saving + unseen) as saving_margin,
        -- Wilson's interval of the share that is caught.
        totals.caught / nullif(totals.failures, 0) as share,
        3.84 / nullif(totals.failures_seen, 0) as doubt,
        totals.failures * (share + doubt / 2) / (1 + doubt) as caught_middle,
        totals.failures * sqrt(doubt * share * (1 - share) + doubt ** 2 / 4) / (1 + doubt)
            as caught_margin,
        -- The ranks that bound a median.
        cast(greatest(1, floor(len(totals.warnings) / 2 - 0.98 * sqrt(len(totals.warnings)))) as bigint)
            as low_rank,
        365.25 * 86400 / settings.unit_seconds as year,
        settings.failure_price,
        settings.planned_price
    from totals
    inner join variances using ({{ key }}, policy)
    inner join totals as followed using ({{ key }})
    cross join settings
    where followed.policy = 'model'
)

select
    {{ key }},
    policy,
    {% for name, value in {
        'cost_rate': 'cost_rate',
        'cost_rate_low': 'greatest(0, cost_rate - cost_margin_below)',
        'cost_rate_high': 'cost_rate + cost_margin',
        'cost_per_asset_year': 'year * cost_rate',
        'cost_per_asset_year_low': 'year * greatest(0, cost_rate - cost_margin_below)',
        'cost_per_asset_year_high': 'year * (cost_rate + cost_margin)',
        'saving_rate': 'saving',
        'saving_rate_low': 'saving - saving_margin',
        'saving_rate_high': 'saving + saving_margin'
    }.items() %}
        {{ repeatable(value) }} as {{ name }},
    {% endfor %}
    {% for name, value in {
        'lives': 'lives',
        'failures': 'failures',
        'failures_caught': 'caught',
        'failures_caught_low': 'caught_middle - caught_margin',
        'failures_caught_high': 'caught_middle + caught_margin',
        'failures_missed': 'round(failures) - round(caught)',
        'failures_missed_low': 'round(failures) - round(caught_middle + caught_margin)',
        'failures_missed_high': 'round(failures) - round(caught_middle - caught_margin)',
        'planned_replacements': 'replacements',
        'logged_replacements': 'logged',
        'needless_calls': 'needless',
        'needless_calls_low': 'greatest(0, sqrt(needless) - 0.98 * sqrt(needless_unit)) ** 2',
        'needless_calls_high': 'if(replacements = 0, 0, least(lives, (sqrt(needless + needless_unit) + 0.98 * sqrt(needless_unit)) ** 2))'
    }.items() %}
        cast(round({{ value }}) as bigint) as {{ name }},
    {% endfor %}
    failures_missed * failure_price + planned_replacements * planned_price as total_cost,
    list_median(warnings) as median_warning,
    warnings[low_rank] as median_warning_low,
    warnings[-low_rank] as median_warning_high,
    {{ repeatable('thrown_away / estimates.lives') }} as life_thrown_away_per_asset,
    if(policy = 'age_only', {{ repeatable('age_limit') }}, null) as from_age
from estimates
{%- endmacro %}
