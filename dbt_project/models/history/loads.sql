with resent as (
    select
        load_id,
        count(*) filter (where not is_conflict) as repeated_rows,
        count(*) filter (where is_conflict) as conflicts
    from {{ ref('int_readouts_resent') }}
    group by load_id
)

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
    coalesce(resent.repeated_rows, 0) as repeated_rows,
    coalesce(resent.conflicts, 0) as conflicts,
    ledger.missing_columns,
    ledger.unknown_columns,
    ledger.content
from {{ ref('ledger') }} as ledger
left join resent on ledger.load_id = resent.load_id
order by ledger.load_id
