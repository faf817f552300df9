{% set signals = signal_numbers() %}
{% set counters = counter_numbers() %}

-- Training assets at their cuts stand for what the model learned; the rest are as it scores them.
with moments as (
    select
        asset_id,
        readout_number,
        'learned' as assets
    from {{ ref('int_asset_cuts') }}
    where split = 'train'
    union all
    select
        asset_id,
        readouts as readout_number,
        split as assets
    from {{ ref('int_assets') }}
    where not was_repaired
),

cells as (
    select
        moments.assets,
        unnest(cast({{ signals }} as integer[])) as number,
        unnest(cast([
            {% for number in signals %}
                {% if number in counters %}
                    readouts.signal_{{ number }} / nullif(readouts.readout_time, 0),
                {% else %}
                    readouts.signal_{{ number }},
                {% endif %}
            {% endfor %}
        ] as double[])) as value
    from {{ ref('int_counters_decumulated') }} as readouts
    inner join moments using (asset_id, readout_number)
),

summaries as (
    select
        assets,
        number,
        median(value) as median,
        quantile_cont(value, 0.75) - quantile_cont(value, 0.25) as spread
    from cells
    group by assets, number
)

select
    signals.name as signal,
    scored.assets as split,
    if(signals.kind = 'counter', 'lifetime rate', 'value') as measure,
    learned.median as training_median,
    scored.median as scored_median,
    scored.median / nullif(learned.median, 0) as ratio,
    (scored.median - learned.median) / nullif(learned.spread, 0) as shift,
    coalesce(
        cast(
            json_extract(stored.scales, '$.' || scored.assets || '.' || signals.column_name)
            as double
        ),
        1
    ) as scale_factor
from summaries as scored
inner join summaries as learned on scored.number = learned.number and learned.assets = 'learned'
inner join {{ ref('stg_input_columns') }} as signals
    on scored.number = signals.number and signals.kind <> 'attribute'
cross join {{ ref('ml_model') }} as stored
where scored.assets <> 'learned'
order by signals.position, scored.assets
