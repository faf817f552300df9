with settings as (
    select * from {{ ref('settings') }}
),

singles as (
    select * from {{ ref('comparison_scores') }}
    where reason is null
),

votes as (
    select * from {{ ref('comparison_votes') }}
),

-- Each source gives several models: a class of its own, or NULL for that of least expected cost.
variants as (
    select
        protocol,
        strategy,
        asset_id,
        readout_number,
        probabilities,
        unnest([algorithm, algorithm || '_min_cost'])
            as name,
        unnest([list_position(own_probabilities, list_max(own_probabilities)) - 1, null])
            as chosen_class
    from singles
    where own_probabilities is not null
    union all
    select
        protocol,
        strategy,
        asset_id,
        readout_number,
        probabilities,
        algorithm as name,
        null as chosen_class
    from singles
    where own_probabilities is null
    union all
    select
        protocol,
        strategy,
        asset_id,
        readout_number,
        probabilities,
        unnest(['voting', 'soft_voting', 'soft_voting_min_cost']) as name,
        unnest([hard_class, soft_class, null]) as chosen_class
    from votes
),

scores as (
    select
        case
            when settings.protocol = 'both' and variants.protocol = 'as_published'
                then 'as_published/'
            else ''
        end || variants.strategy || '/' || variants.name as model,
        variants.protocol,
        variants.asset_id,
        variants.readout_number,
        variants.probabilities,
        variants.chosen_class,
        settings.comparison_key as fingerprint
    from variants
    cross join settings
    where variants.chosen_class is not null or variants.probabilities is not null
)

{{ decide('scores', ref('cost_matrix')) }}
