with settings as (
    select * from {{ ref('settings') }}
),

-- The best point of each grid or, where none could run, its first.
searched as (
    select * from {{ ref('comparison_grid') }}
    qualify 1 = row_number() over (
        partition by protocol, strategy, algorithm order by is_best desc, grid_point asc
    )
),

final_fits as (
    select
        protocol,
        strategy,
        algorithm,
        any_value(training_rows) as training_rows,
        any_value(available_rows) as available_rows,
        any_value(reason) as reason
    from {{ ref('comparison_scores') }}
    group by all
),

singles as (
    select
        searched.protocol,
        searched.strategy,
        searched.algorithm,
        case when searched.is_best then searched.parameters end as parameters,
        searched.cv_cost_per_asset,
        searched.always_0_cost_per_asset,
        final_fits.training_rows,
        final_fits.available_rows,
        final_fits.training_rows < final_fits.available_rows as is_capped,
        coalesce(searched.reason, final_fits.reason) as reason
    from searched
    left join final_fits using (protocol, strategy, algorithm)
),

ensembles as (
    select
        singles.protocol,
        singles.strategy,
        unnest(['voting', 'stacking']) as algorithm,
        unnest([
            case
                when count_if(singles.reason is null and singles.algorithm in settings.voters) < 3
                    then 'needs all of ' || array_to_string(settings.voters, ', ')
            end,
            case
                when singles.protocol = 'as_published'
                    then 'needs out-of-fold scores by asset, as do the _min_cost models'
                when count(stacks.algorithm) = 0
                    then 'needs two fitted models, and two classes among the cuts'
            end
        ]) as reason
    from singles
    cross join settings
    left join final_fits as stacks
        on
            singles.protocol = stacks.protocol
            and singles.strategy = stacks.strategy
            and stacks.algorithm = 'stacking'
    group by singles.protocol, singles.strategy, settings.voters
),

models as (
    select * from singles
    union all by name
    select * from ensembles
)

select
    models.*,
    settings.comparison_key as fingerprint
from models
cross join settings
