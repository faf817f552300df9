with settings as (
    select * from {{ ref('settings') }}
),

simpler as (
    select
        costs.*,
        printf(if(costs.from_age < 100, '%.3g', '%.0f'), costs.from_age) as age,
        case
            when costs.policy = 'age_only'
                then concat_ws(' ', 'replacing at an age of', age, settings.time_unit)
            when costs.logged_replacements > 0 then 'the planned work that was done'
            else 'running to failure'
        end as in_words
    from {{ ref('int_policy_costs') }} as costs
    cross join settings
    where costs.policy = 'run_to_failure' or costs.from_age is not null
),

cautions as (
    select
        0 as place,
        'Nothing is ever due, because a planned replacement costs no less than a failure.'
            as caution
    from settings
    where not decides_by_class and planned_price >= failure_price
    union all
    select
        1 as place,
        'Only model_costs shows whether this model beats a constant policy: check it.' as caution
    from settings
    where deploy <> 'hazard'
    union all
    select
        2 as place,
        'Cross-validated, the hazard model does not beat a constant policy on this fleet.'
            as caution
    from settings
    left join {{ ref('cross_validation') }} as validated on true
    where settings.decides_by_class and validated.beats_constant_policy is not true
    union all
    select
        3 as place,
        'Followed through past lives, the list does not beat '
        || arg_min(in_words, (cost_rate, policy))
        || if(min(saving_rate) > 0, ' by more than luck could.', '.') as caution
    from simpler
    where not is_later and (saving_rate_low > 0) is not true
    union all
    select
        4 as place,
        'In the last stretch of time, the list did not beat '
        || arg_min(in_words, (cost_rate, policy)) || '.' as caution
    from simpler
    where is_later and saving_rate <= 0 and failures > 0
)

select arg_min(caution, place) as caution from cautions
