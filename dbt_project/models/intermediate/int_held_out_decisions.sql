with scores as (
    select
        moments.*,
        held_out.probabilities,
        held_out.remaining_life,
        held_out.remaining_life_low,
        held_out.remaining_life_high,
        held_out.capped_life,
        held_out.life_weight,
        cast(null as integer) as chosen_class
    from {{ ref('ml_held_out_scores') }} as held_out
    inner join {{ ref('int_training_moments') }} as moments using (asset_id, readout_number)
)

{{ decide('scores', ref('cost_matrix')) }}
