{% set signals = signal_numbers() %}

with cells as (
    select
        assets,
        unnest({{ list_of('integer', signals) }}) as number,
        unnest({{ list_of('double', for_each(signals, 'value_#')) }}) as value
    from {{ ref('int_summary_readouts') }}
)

select
    assets,
    number,
    median(value) as median,
    quantile_cont(value, 0.75) - quantile_cont(value, 0.25) as spread
from cells
group by assets, number
