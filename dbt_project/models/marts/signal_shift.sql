with summaries as (
    select * from {{ ref('int_signal_summaries') }}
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
where scored.assets not in ('learned', 'in_service')
order by signals.position, scored.assets
