{% set signals = signal_numbers() %}
{% set counters = counter_numbers() %}

-- Training assets at their cuts stand for what the model learned; the rest are as it scores them.
with candidates as (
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
        unnest([split, 'in_service']) as assets
    from {{ ref('int_assets') }}
    where in_service
),

-- Enough for a median.
moments as (
    select * from candidates
    qualify
        row_number() over (
            partition by assets order by {{ seeded_draw(0, 'summary', 'asset_id') }}, asset_id
        ) <= 3000
),

cells as (
    select
        moments.assets,
        unnest(cast({{ signals }} as integer[])) as number,
        unnest(cast([
            {% for number in signals %}
                {% if number in counters %}
                    readouts.signal_{{ number }} / nullif(readouts.age, 0),
                {% else %}
                    readouts.signal_{{ number }},
                {% endif %}
            {% endfor %}
        ] as double[])) as value
    from {{ ref('int_readouts_filled') }} as readouts
    inner join moments using (asset_id, readout_number)
)

select
    assets,
    number,
    median(value) as median,
    quantile_cont(value, 0.75) - quantile_cont(value, 0.25) as spread
from cells
group by assets, number
