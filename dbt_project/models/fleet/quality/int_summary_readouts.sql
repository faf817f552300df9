{{ config(tags=['distributed']) }}
{# DuckDB reads the filled view. Spark reads the table that it has already stored. #}
{% set filled = 'int_readouts_filled' if target.type == 'duckdb' else 'int_counters_decumulated' %}

with in_service as (
    select * from {{ ref('int_assets') }}
    where in_service
),

-- Training assets at their cuts stand for what the model learned; the rest are as it scores them.
candidates as (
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
        {{ each_of(list_of('string', ['split', "'in_service'"])) }} as assets
    from in_service
),

-- Enough for a median.
points as (
    select * from candidates
    qualify
        row_number() over (
            partition by assets order by {{ seeded_draw(0, 'summary', 'asset_id') }}, asset_id
        ) <= 3000
)

select /*+ broadcast(points) */
    {{ summary_values() }}
    points.asset_id,
    points.assets
from {{ ref(filled) }} as readouts
inner join points using (asset_id, readout_number)
