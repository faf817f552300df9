{% set none_resent = '(select 0 as load_id, 0::bigint as repeated_rows, 0::bigint as conflicts)' %}

select
    ledger.load_id,
    ledger.file,
    ledger.split,
    ledger.role,
    ledger.status,
    ledger.reason,
    ledger.loaded_at,
    ledger.is_present,
    ledger.row_count,
    ledger.resent_rows + coalesce(resent.repeated_rows, 0) as repeated_rows,
    coalesce(resent.conflicts, 0) as conflicts,
    ledger.omitted_rows as removed_rows,
    ledger.omitted_assets as removed_from,
    ledger.missing_columns,
    ledger.unknown_columns,
    ledger.content
from {{ ref('ledger') }} as ledger
left join {{ ref('int_resent_counts') if has_part('fleet') else none_resent }} as resent
    on ledger.load_id = resent.load_id
order by ledger.load_id
