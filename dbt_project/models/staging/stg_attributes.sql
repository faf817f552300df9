select
    attributes.*,
    loads.file,
    loads.split,
    attributes.rowid + 1 - loads.rows_before as file_row
from {{ source('raw', 'attributes') }} as attributes
inner join {{ ref('loads') }} as loads on attributes.load_id = loads.load_id
