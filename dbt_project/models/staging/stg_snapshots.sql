{{ config(materialized='view') }}

select
    snapshots.*,
    loads.file,
    snapshots.rowid + 1 as snapshot_id,
    snapshots.rowid + 1 - loads.rows_before as file_row,
    list_has_any(
        ['total', 'totals', 'grand total', 'subtotal'],
        cast([
            {% for column in snapshot_columns(['id', 'ignored']) if not column.is_number %}
                lower(snapshots.{{ column.column_name }}),
            {% endfor %}
        ] as varchar[])
    ) as is_totals_row
from {{ source('raw', 'snapshots') }} as snapshots
inner join {{ ref('loads') }} as loads on snapshots.load_id = loads.load_id
