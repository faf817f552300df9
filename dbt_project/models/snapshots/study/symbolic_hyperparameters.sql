with drawn as (
    select
        protocol,
        target,
        unnest(map_keys(hyperparameters)) as hyperparameter,
        unnest(map_values(hyperparameters)) as value
    from {{ ref('symbolic_draws') }}
    where is_chosen and fold = 1
)

select
    protocol,
    target,
    hyperparameter,
    count(*) as variations,
    avg(value order by value) as mean,
    stddev_samp(value order by value) as standard_deviation,
    min(value) as minimum,
    max(value) as maximum
from drawn
group by protocol, target, hyperparameter
order by protocol, target, hyperparameter
