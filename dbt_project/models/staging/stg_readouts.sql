{{ config(materialized='view') }}

select
    readouts.*,
    loads.file,
    loads.split,
    readouts.rowid + 1 - loads.rows_before as file_row
from {{ source('raw', 'readouts') }} as readouts
inner join {{ ref('loads') }} as loads on readouts.load_id = loads.load_id
