{{ config(materialized='by_asset', tags=['distributed']) }}
{% set signals = signal_numbers() %}

with readouts as {{ not_materialized() }} (
    select
        asset_id,
        readout_time,
        {% for number in signals %}
            signal_{{ number }},
        {% endfor %}
        {{ any_of(for_each(signals, 'signal_# is null')) }} as has_gap
    from {{ readouts_in_use() }}
    where {{ is_touched() }}
),

-- A gap is bounded by the readouts on either side of it, so no others need sorting.
near_gaps as (
    select
        asset_id,
        readout_time
    from readouts
    qualify bool_or(has_gap) over (
        partition by asset_id order by readout_time rows between 1 preceding and 1 following
    )
),

with_lives as (
    select
        readouts.*,
        places.life
    from readouts
    semi join near_gaps using (asset_id, readout_time)
    inner join {{ ref('int_readouts_indexed') }} as places using (asset_id, readout_time)
),

bounded as (
    select
        {% for number in signals %}
            {% set value = 'signal_' ~ number %}
            {% set seen_at = 'case when ' ~ value ~ ' is not null then readout_time end' %}
            {{ nearest_known('lag', value) }} over history as value_before_{{ number }},
            {{ nearest_known('lag', seen_at) }} over history as time_before_{{ number }},
            {{ nearest_known('lead', value) }} over history as value_after_{{ number }},
            {{ nearest_known('lead', seen_at) }} over history as time_after_{{ number }},
        {% endfor %}
        *
    from with_lives
    window history as (partition by asset_id, life order by readout_time)
),

filled as (
    select
        asset_id,
        readout_time,
        {% for number in signals %}
            coalesce(
                signal_{{ number }},
                value_before_{{ number }}
                + (value_after_{{ number }} - value_before_{{ number }})
                * (readout_time - time_before_{{ number }})
                / (time_after_{{ number }} - time_before_{{ number }}),
                value_before_{{ number }}
            ) as signal_{{ number }},
        {% endfor %}
        {% set if_filled = 'if(signal_# is null and value_before_# is not null, #, null)' %}
        {{ without_nulls(list_of('integer', for_each(signals, if_filled))) }} as filled_signals
    from bounded
    where has_gap
)

select * from filled
where {{ length_of('filled_signals') }} > 0
