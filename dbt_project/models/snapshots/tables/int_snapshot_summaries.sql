{{ config(materialized='view') }}

with snapshots as (
    select
        snapshot_id,
        load_id = max(load_id) over () as is_latest
    from {{ ref('stg_snapshots') }}
),

measured as (
    select
        cells.variable as number,
        cells.value,
        unnest(if(snapshots.is_latest, ['all', 'latest'], ['all'])) as loads
    from {{ ref('int_snapshot_values') }} as cells
    inner join snapshots on cells.snapshot_id = snapshots.snapshot_id
    semi join {{ ref('snapshot_columns') }} as inputs
        on cells.variable = inputs.variable and inputs.role = 'input' and inputs.is_number
)

{{ signal_summaries('measured', 'loads') }}
