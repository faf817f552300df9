with settings as (
    select * from {{ ref('settings') }}
),

simpler as (
    select
        *,
        if(policy = 'age_only', 'replacing at a fixed age', 'running to failure') as in_words
    from {{ ref('int_policy_costs') }}
    where policy = 'run_to_failure' or (policy = 'age_only' and from_age is not null)
),

cautions as (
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
