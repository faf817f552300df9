with summaries as (
    select * from {{ ref('int_signal_summaries') }}
)

select
    signals.name as signal,
    signals.column_name as signal_column,
    signals.position,
    scored.assets as split,
    if(signals.kind = 'counter', 'lifetime rate', 'value') as measure,
    learned.median as training_median,
    scored.median as scored_median,
    scored.median / nullif(learned.median, 0) as ratio,
    case
        when scored.median = learned.median then 0
        else (scored.median - learned.median) / learned.spread
    end as shift,
    case
        when learned.sampled < 20 or scored.sampled < 5 then null
        -- With dates, an age seldom starts where its counter did, so the rate says little.
        when signals.kind = 'counter' and settings.calendar_seconds > 0 and learned.median > 0
            then null
        when abs(shift) > 5 or (abs(shift) > 2 and (ratio between 1 / 3 and 3) is not true)
            then printf(
                '%s has a median %s of %.3g among %s assets in service, and %.3g in training.',
                signal, measure, scored_median, split, training_median
            )
    end as far_shift
from summaries as scored
inner join summaries as learned on scored.number = learned.number and learned.assets = 'learned'
inner join {{ ref('stg_input_columns') }} as signals
    on scored.number = signals.number and signals.kind <> 'attribute'
cross join {{ ref('settings') }} as settings
where scored.assets not in ('learned', 'in_service')
