{{ config(materialized='by_asset') }}
{% set signals = signal_numbers() %}

with readouts as not materialized (
    select
        asset_id,
        life,
        readout_time,
        {% for number in signals %}
            signal_{{ number }},
        {% endfor %}
        (
            false
            {% for number in signals %}
                or signal_{{ number }} is null
            {% endfor %}
        ) as has_gap
    from {{ ref('int_readouts_merged') }}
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

bounded as (
    select
        {% for number in signals %}
            {% set seen_at = 'case when signal_' ~ number ~ ' is not null then readout_time end' %}
            last_value(signal_{{ number }} ignore nulls) over past as value_before_{{ number }},
            last_value({{ seen_at }} ignore nulls) over past as time_before_{{ number }},
            first_value(signal_{{ number }} ignore nulls) over future as value_after_{{ number }},
            first_value({{ seen_at }} ignore nulls) over future as time_after_{{ number }},
        {% endfor %}
        readouts.*
    from readouts
    semi join near_gaps using (asset_id, readout_time)
    window
        history as (partition by asset_id, life order by readout_time),
        past as (history rows between unbounded preceding and current row),
        future as (history rows between current row and unbounded following)
)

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
    list_filter(
        cast([
            {% for number in signals %}
                case
                    when signal_{{ number }} is null and value_before_{{ number }} is not null
                        then {{ number }}
                end,
            {% endfor %}
        ] as integer[]),
        lambda number: number is not null
    ) as filled_signals
from bounded
where len(filled_signals) > 0
